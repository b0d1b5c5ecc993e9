/** Lowers type annotations. The special forms of `typing` are known by name, as projects re-export them freely. */
import { type Expr, ParameterFlag, type Range, SELF, type SyntaxNode, x } from 'spangraph/language';
import { Op } from '../vocabulary.js';
import { lower } from './expressions.js';
import { preludeType, type Scope } from './scope.js';
import { argumentNodes, keywordArgument, lastName, stringContent, subscriptsOf } from './syntax.js';

const UNINFORMATIVE = new Set(['Any', 'object', 'Final', 'ClassVar', 'TypeAlias', 'Callable', 'Type', 'type']);
const TRANSPARENT = new Set(['Optional', 'ClassVar', 'Final', 'Required', 'NotRequired', 'ReadOnly', 'InitVar']);
const TYPE_FORMS = new Set(['Union', 'Optional', 'Annotated', 'Literal', 'Callable', 'Type', 'type', 'Tuple', 'tuple']);
/** How type variables are named by convention: `T`, `_KT`, `T_co`, `ModelT`, `TModel`, `ModelType`. */
const TYPE_VARIABLE_NAME = /^_?[A-Z]{1,2}\d?$|(T|Type|_co|_contra)$|^_?T[A-Z_]/;
const ANY_ARGUMENTS = [
  x.parameter('', x.unknown, ParameterFlag.Rest),
  x.parameter('', x.unknown, ParameterFlag.NamedRest),
];

/** Whether a subscript in ordinary code can only be a type, as in `Handler = Union[A, B]`. */
export function isTypeForm(subscript: SyntaxNode): boolean {
  return TYPE_FORMS.has(lastName(subscript.children[0]));
}

/** Reads the annotations of one definition, and collects the type variables that they mention. */
export class Annotations {
  readonly typeParameters = new Map<string, Expr>();
  /** The type variable that annotates `self` or `cls`, and so means `Self`. */
  selfName = 'Self';
  /** The string being read, whose own nodes have no place in the file. */
  private quoted: Range | undefined;

  constructor(
    private readonly scope: Scope,
    /** The body of the definition, where its own type parameters are bound. */
    private readonly inner: Scope = scope,
  ) {}

  /** A value of the type that `node` names. */
  read(node: SyntaxNode | undefined): Expr {
    switch (node?.type) {
      case undefined:
      case 'ellipsis':
        return x.unknown;
      case 'type':
      case 'parenthesized_expression':
        return this.read(node.children[0]);
      case 'none':
        return x.nothing;
      case 'identifier':
      case 'attribute':
      case 'member_type':
        return this.named(node);
      case 'subscript':
      case 'generic_type':
        return this.generic(node);
      case 'binary_operator':
      case 'union_type':
        return x.union(node.children.map((side) => this.read(side)));
      case 'string':
        return this.unquote(node);
      default:
        this.value(node);
        return x.unknown;
    }
  }

  /** Binds the parameters in `class Box[T: Bound]` or `def first[T]`. */
  declareParameters(list: SyntaxNode | undefined, ownerName: string): void {
    for (const parameter of list?.children ?? []) {
      const inner = parameter.children[0];
      const [name, bound] = inner?.type === 'identifier' ? [inner] : (inner?.children ?? []);
      if (!name) continue;
      const variable = x.typeVariable(`${ownerName}.${name.text}`, this.read(bound));
      this.inner.typeVariables.set(name.text, variable);
      this.typeParameters.set(name.text, variable);
    }
  }

  /** Notes a name that is sure to be a type variable, as those in `Generic[...]` are. */
  noteParameter(name: string, type: Expr): void {
    if (this.typeParameters.has(name)) return;
    this.typeParameters.set(name, type.op === 'typeVariable' ? type : x.custom(Op.TypeParameter, [type], name));
  }

  /** The class or alias that a dotted name spells. */
  path(node: SyntaxNode | undefined, relation: string | undefined): Expr {
    const { scope } = this;
    if (node?.type === 'type') return this.path(node.children[0], relation);
    const [object, name] = node?.children ?? [];
    if (node?.type === 'identifier') {
      const value = scope.read(node.text);
      const referent = relation && scope.referent(node.text, value);
      if (referent) scope.file.reference(relation, referent, this.quoted ?? node);
      return referent || value;
    }
    if (!name || (node?.type !== 'attribute' && node?.type !== 'member_type')) return this.value(node);
    const member = scope.module.member(this.path(object, undefined), name.text);
    if (relation) scope.file.reference(relation, member, this.quoted ?? name);
    return member;
  }

  private named(node: SyntaxNode): Expr {
    const { scope } = this;
    const name = lastName(node);
    if (name === this.selfName || name === SELF) return scope.classScope?.owner?.self ?? x.unknown;
    const isOwnClass = scope.top.declared.get(name)?.kind === 'class';
    if (UNINFORMATIVE.has(name) && !isOwnClass) return x.unknown;
    if (name === 'NoReturn' || name === 'Never') return x.nothing;
    const variable = node.type === 'identifier' ? this.inner.typeVariable(name) : undefined;
    // A parameter in brackets has a qualified id, and is no name of the module.
    const path = variable && variable.name !== name ? x.unknown : this.path(node, 'references');
    const type = variable ?? x.instance(path);
    const isImported = node.type !== 'identifier' || scope.module.importedNames.has(name);
    if (variable || (isImported && TYPE_VARIABLE_NAME.test(name))) this.noteParameter(name, type);
    return type;
  }

  private generic(node: SyntaxNode): Expr {
    const name = lastName(node.children[0]);
    const items = subscriptsOf(node).map((item) => (item.type === 'type' ? (item.children[0] ?? item) : item));
    const [first, second] = items;
    const all = () => items.map((item) => this.read(item));
    if (TRANSPARENT.has(name)) return this.read(first);
    switch (name) {
      case 'Union':
        return x.union(all());
      case 'Annotated':
        for (const metadata of items.slice(1)) this.value(metadata);
        return this.read(first);
      case 'Literal':
        return x.union(items.map((item) => this.value(item)));
      case 'Type':
      case 'type':
        return x.typeOf(this.read(first));
      case 'TypeGuard':
      case 'TypeIs':
        return x.custom(Op.Guard, [this.read(first)]);
      case 'Callable': {
        const listed = first?.type === 'list' && first.children.map((item) => x.parameter('', this.read(item)));
        return x.signature(listed || ANY_ARGUMENTS, this.read(second));
      }
      case 'Tuple':
      case 'tuple': {
        if (second?.type === 'ellipsis') return preludeType('tuple', this.read(first));
        const parts = all();
        return x.tuple(parts, preludeType('tuple', x.union(parts)));
      }
      default:
        return x.instance(x.apply(this.path(node.children[0], 'references'), all()));
    }
  }

  private unquote(node: SyntaxNode): Expr {
    const text = stringContent(node)?.trim();
    if (!text || this.quoted) return x.unknown;
    const statement = this.scope.module.parseSnippet(`(${text})`).children[0];
    if (statement?.type !== 'expression_statement') return x.unknown;
    this.quoted = node;
    const type = this.read(statement.children[0]);
    this.quoted = undefined;
    return type;
  }

  private value(node: SyntaxNode | undefined): Expr {
    return this.quoted ? x.unknown : lower(this.scope, node);
  }
}

export function lowerType(scope: Scope, node: SyntaxNode | undefined): Expr {
  return node ? new Annotations(scope).read(node) : x.unknown;
}

/** The variable that `TypeVar("T", bound=...)` makes. Its id is its name, by which other modules can list it. */
export function lowerTypeVariable(scope: Scope, name: string, call: SyntaxNode): Expr {
  const constraints = argumentNodes(call).filter((node, at) => at > 0 && node.type !== 'keyword_argument');
  const bound = keywordArgument(call, 'bound');
  const options = (bound ? [bound] : constraints).map((node) => lowerType(scope, node));
  return x.typeVariable(name, x.union(options), lowerType(scope, keywordArgument(call, 'default')));
}
