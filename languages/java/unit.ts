/** One compilation unit: its package and its imports. */

import {
  type Expr,
  type FileBuilder,
  isCapitalized,
  JvmUnit,
  jvm,
  Names,
  packageScope,
  Space,
  type SyntaxNode,
  x,
} from 'spangraph/language';
import { append } from 'spangraph/plugin';

export function dottedName(node: SyntaxNode | undefined): string {
  if (node?.type !== 'scoped_identifier') return node?.text ?? '';
  return `${dottedName(node.field('scope'))}.${node.field('name')?.text}`;
}

export class Unit extends JvmUnit {
  /** For each name that is imported statically, the types that it comes from. */
  readonly staticOwners = new Map<string, Expr[]>();
  readonly wildcardOwners: Expr[] = [];
  usesLombok = false;

  constructor(file: FileBuilder, root: SyntaxNode) {
    super(file);
    for (const node of root.childrenOfType('import_declaration')) this.addImport(node);
    this.enterPackage(dottedName(root.child('package_declaration')?.children.at(-1)));
  }

  protected override typeInPackages(name: string): Expr {
    const inPackages = super.typeInPackages(name);
    const owners = this.staticOwners.get(name);
    return owners ? jvm.firstCertain(name, [inPackages, jvm.staticImport(name, Names.Type, owners)]) : inPackages;
  }

  private addImport(node: SyntaxNode): void {
    const nameNode = node.children[0];
    if (!nameNode) return;
    const path = dottedName(nameNode);
    const split = path.lastIndexOf('.');
    const name = path.slice(split + 1);
    const isStatic = node.child('static') !== undefined;
    this.usesLombok ||= path === 'lombok' || path.startsWith('lombok.');
    let target = this.qualified(path);
    if (node.child('asterisk')) {
      const isType = isStatic || isCapitalized(name);
      this.wildcards.push(isType ? target : x.scope(packageScope(path)));
      if (isStatic) this.wildcardOwners.push(target);
    } else if (isStatic) {
      const owner = this.qualified(path.slice(0, Math.max(split, 0)));
      append(this.staticOwners, name, owner);
      target = x.member(owner, name, Space.Any);
    } else {
      this.importedTypes.set(name, target);
    }
    this.file.imports(path, nameNode, target);
  }
}
