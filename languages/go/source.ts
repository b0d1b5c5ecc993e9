/** One Go file while it is extracted: its package, its imports, and the expressions that it shares. */
import {
  type DeclarationDraft,
  type DeclarationOptions,
  type Expr,
  type FileBuilder,
  Locals,
  Space,
  SymbolFlag,
  type SyntaxNode,
  x,
} from 'spangraph/language';
import { folderOf } from 'spangraph/plugin';
import { PREDECLARED_TYPES } from './universe.js';
import { isExported, Op } from './vocabulary.js';

export type Block = Locals<Expr>;

export class Source {
  readonly folder: string;
  /** The outermost block. It binds nothing: the package's names are the linker's to find. */
  readonly top: Block = new Locals();
  /** The packages that qualified names start with. */
  readonly imports = new Map<string, Expr>();
  /** Imports that no name in the file is known to stand for. */
  readonly misnamedImports: Expr[] = [];
  /** Where a bare name is looked up: the package, and then its dot imports. */
  readonly within: Expr[];
  /** What this file declares at the top, which hides predeclared names. */
  readonly ownNames = new Set<string>();
  private readonly names = new Map<string, Expr>();
  private readonly members = new Map<Expr, Map<string, Expr>>();
  private readonly instances = new Map<Expr, Expr>();
  private readonly innerScopes = new Map<string, number>();
  /** The name of the top-level declaration being read. */
  current = '';
  /** The function whose results are being read, if they are worth keeping. */
  returning: DeclarationDraft | undefined;

  constructor(
    readonly file: FileBuilder,
    readonly packageName: string,
    readonly scope: string,
    readonly constraint: string,
  ) {
    this.folder = folderOf(file.path);
    this.within = [x.scope(scope)];
  }

  /** Go has one namespace, so types are declared and looked up as values too. */
  declare(options: DeclarationOptions): DeclarationDraft {
    const declaration = this.file.declare(options);
    declaration.space = Space.Value | Space.Type;
    declaration.tag = this.constraint;
    return declaration;
  }

  /** A scope inside the current declaration. It is numbered within that, so edits elsewhere do not rename it. */
  innerScope(): string {
    const count = this.innerScopes.get(this.current) ?? 0;
    this.innerScopes.set(this.current, count + 1);
    return `${this.file.path}#${this.current}#${count}`;
  }

  flagsFor(name: string): number {
    return isExported(name) && this.packageName !== 'main' ? SymbolFlag.Exported : 0;
  }

  predeclaredType(name: string): Expr | undefined {
    const type = PREDECLARED_TYPES.get(name);
    return type && !this.ownNames.has(name) ? type : undefined;
  }

  /** A name of the package. */
  name(name: string): Expr {
    let expr = this.names.get(name);
    if (!expr) {
      expr = x.name(name, Space.Value, this.within);
      if (this.misnamedImports.length > 0) expr = x.custom(Op.Qualifier, [expr, ...this.misnamedImports], name);
      this.names.set(name, expr);
    }
    return expr;
  }

  member(object: Expr, name: string): Expr {
    let byName = this.members.get(object);
    if (!byName) {
      byName = new Map();
      this.members.set(object, byName);
    }
    let expr = byName.get(name);
    if (!expr) {
      expr = x.member(object, name);
      byName.set(name, expr);
    }
    return expr;
  }

  instance(type: Expr): Expr {
    if (type.op === Op.Builtin) return type;
    let expr = this.instances.get(type);
    if (!expr) {
      expr = x.instance(type);
      this.instances.set(type, expr);
    }
    return expr;
  }

  /** What an identifier means. A use of one of the package's names is recorded under `relation`, if there is one. */
  resolve(node: SyntaxNode, block: Block, relation = 'references'): Expr {
    const name = node.text;
    const known = block.get(name) ?? this.imports.get(name) ?? this.predeclaredType(name);
    // A local type or closure is a symbol too.
    if (known?.op === 'declared' && relation) this.file.reference(relation, known, node);
    if (known) return known;
    if (name === '_' || node.isMissing) return x.unknown;
    const expr = this.name(name);
    if (relation) this.file.reference(relation, expr, node);
    return expr;
  }
}
