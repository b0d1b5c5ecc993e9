/** Assignments: to local variables, to a module's or a class's variables, and to attributes of `self`. */
import { type Expr, type Range, Space, type SymbolDraft, type SyntaxNode, x } from 'spangraph/language';
import { Op, PythonTrait } from '../vocabulary.js';
import { Annotations, lowerType, lowerTypeVariable } from './annotations.js';
import { noteExports, visibilityOf } from './exports.js';
import { isUntyped, lower, lowerAttribute, operate } from './expressions.js';
import { importPlugins } from './imports.js';
import { preludeType, type Scope } from './scope.js';
import { argumentNodes, docstringAt, lastName } from './syntax.js';

const CONSTANT_NAME = /^_*[A-Z][A-Z\d_]*$/;
const MAX_SIGNATURE = 120;

/** An assignment statement. Other bindings, such as loop variables, make no symbols. */
interface Source {
  readonly statement: SyntaxNode;
  /** The declared type. */
  readonly type?: Expr | undefined;
}

export function walkAssignment(scope: Scope, node: SyntaxNode, statement: SyntaxNode): Expr {
  const left = node.field('left');
  const right = node.field('right');
  const annotation = node.field('type');
  const name = left?.type === 'identifier' ? left.text : '';
  if (scope.kind === 'module' && name === '__all__') noteExports(scope, right);
  if (scope.kind === 'module' && name === 'pytest_plugins') importPlugins(scope, right);

  const type = right && name ? definedType(scope, name, annotation, right) : undefined;
  if (type) {
    assignTarget(scope, left, x.typeOf(type), { statement });
    return x.unknown;
  }
  const declared = lowerType(scope, annotation);
  const value = right?.type === 'assignment' ? walkAssignment(scope, right, statement) : lower(scope, right);
  assignTarget(scope, left, value, { statement, type: declared === x.unknown ? undefined : declared });
  return value;
}

/** The type that an assignment gives a name to, where its right side is not a value that says so by itself. */
function definedType(scope: Scope, name: string, annotation: SyntaxNode | undefined, right: SyntaxNode) {
  if (lastName(annotation) === 'TypeAlias') return lowerType(scope, right);
  const maker = right.type === 'call' ? lastName(right) : '';
  if (maker === 'NewType') return lowerType(scope, argumentNodes(right)[1]);
  if (maker !== 'TypeVar') return undefined;
  const variable = lowerTypeVariable(scope, name, right);
  scope.typeVariables.set(name, variable);
  return variable;
}

export function walkAugmentedAssignment(scope: Scope, node: SyntaxNode): void {
  const left = node.field('left');
  const value = operate(node, lower(scope, left), lower(scope, node.field('right')));
  if (left?.type !== 'identifier') return;
  if (left.text === '__all__') noteExports(scope, node.field('right'));
  else if (scope.kind === 'function' && !scope.outerNames.has(left.text)) assignTarget(scope, left, value);
}

/** `type Name[T] = ...`. */
export function walkTypeAlias(scope: Scope, node: SyntaxNode): void {
  const left = node.field('left');
  const name = lastName(left);
  const annotations = new Annotations(scope);
  annotations.declareParameters(left?.children[0]?.child('type_parameter'), name);
  const type = annotations.read(node.field('right'));
  const typeParameters = [...annotations.typeParameters.values()];
  for (const parameter of annotations.typeParameters.keys()) scope.typeVariables.delete(parameter);
  const symbol = scope.file.symbol({ name, kind: 'type', node, nameNode: left, flags: visibilityOf(scope, name) });
  const options = { name, form: 'typeAlias', space: Space.Value, type, typeParameters, symbol } as const;
  scope.define(name, x.declared(scope.file.declare({ scope: scope.keyFor(name), ...options })), symbol);
}

export function assignTarget(scope: Scope, target: SyntaxNode | undefined, value: Expr, source?: Source): void {
  switch (target?.type) {
    case 'identifier':
      assignName(scope, target, value, source);
      return;
    case 'attribute':
      assignAttribute(scope, target, value, source);
      return;
    case 'as_pattern_target':
    case 'parenthesized_expression':
      assignTarget(scope, target.children[0], value, source);
      return;
    case 'pattern_list':
    case 'tuple_pattern':
    case 'list_pattern':
    case 'tuple':
    case 'list':
      unpack(scope, target.children, value, source);
      return;
    default:
      lower(scope, target);
  }
}

function unpack(scope: Scope, targets: readonly SyntaxNode[], value: Expr, source: Source | undefined): void {
  let isAfterStar = false;
  for (const [position, target] of targets.entries()) {
    if (target.type === 'list_splat_pattern' || target.type === 'list_splat') {
      assignTarget(scope, target.children[0], preludeType('list', x.element(value)), source);
      isAfterStar = true;
    } else {
      assignTarget(scope, target, isAfterStar || isUntyped(value) ? x.unknown : x.part(value, position), source);
    }
  }
}

function assignName(scope: Scope, target: SyntaxNode, value: Expr, source: Source | undefined): void {
  const name = target.text;
  if (scope.inlineDepth > 0) {
    scope.flow.narrow(name, value);
    return;
  }
  if (source?.type) scope.annotations.set(name, source.type);
  const type = scope.annotations.get(name);
  const held = !type ? value : value === x.unknown ? type : x.custom(Op.Assigned, [type, value]);
  const home = scope.outerNames.get(name) ?? scope;
  if (home.kind === 'function') {
    home.flow.assign(name, held);
    if (home !== scope) scope.flow.narrow(name, held);
    return;
  }

  const isNew = !home.declared.get(name) && home === scope && !scope.module.importedNames.has(name);
  const isShadowing = scope.kind === 'class' && !home.declared.get(name);
  const symbol =
    source && (isNew || isShadowing) ? variableSymbol(scope, target, value, source) : home.declared.get(name);
  const isMember = symbol?.kind === 'enum_member';
  const declaration = scope.file.declare({
    scope: home.key,
    name,
    form: 'variable',
    traits: home.kind === 'class' ? PythonTrait.ClassLevel | (type || isMember ? 0 : PythonTrait.Untyped) : 0,
    type: isMember && home.owner ? x.instance(x.declared(home.owner.declaration)) : publishedType(name, value, source),
    symbol,
  });
  if (source?.type && declaration.type !== value) scope.file.holds(declaration, value);
  home.declared.set(name, symbol);
  if (home.kind === 'class') scope.flow.assign(name, x.declared(declaration));
  else if (home === scope) scope.flow.assign(name, held);
}

/** A constant keeps its literal value, which frameworks read, even where it is annotated. */
function publishedType(name: string, value: Expr, source: Source | undefined): Expr {
  const isText = value.op === 'literal' || value.op === 'concat';
  if (source?.type) return isText && CONSTANT_NAME.test(name) ? value : source.type;
  return value.op === 'typeOf' ? value : x.inferred(value);
}

function variableKind(scope: Scope, name: string, value: Expr, source: Source): string {
  if (value.op === 'signature') return scope.owner ? 'method' : 'function';
  if (scope.owner) return scope.owner.isEnum && !name.startsWith('_') && !source.type ? 'enum_member' : 'field';
  if (value.op === 'typeOf') return 'type';
  return CONSTANT_NAME.test(name) ? 'constant' : 'variable';
}

function variableSymbol(scope: Scope, target: SyntaxNode, value: Expr, source: Source): SymbolDraft {
  const name = target.text;
  const { statement } = source;
  return scope.file.symbol({
    name,
    kind: variableKind(scope, name, value, source),
    node: statement,
    nameNode: target,
    signature: firstLine(scope, statement),
    doc: docstringAt(statement.next),
    flags: visibilityOf(scope, name),
  });
}

function firstLine(scope: Scope, { start, end }: Range): string {
  return scope.file.text.slice(start, Math.min(end, start + MAX_SIGNATURE)).split('\n', 1)[0] ?? '';
}

function assignAttribute(scope: Scope, target: SyntaxNode, value: Expr, source: Source | undefined): void {
  const member = lowerAttribute(scope, target);
  const object = member.args[0];
  if (object && object !== x.unknown) scope.flow.assign(member, x.custom(Op.Assigned, [member, value]));
  const method = scope.methodScope;
  const isOwn = method?.parent?.owner && object === method.method?.receiver;
  const isDefinition = isOwn && method.parent && declareField(method.parent, target, value, source);
  if (!isOwn) scope.module.notePatched(lastName(target));
  if (isDefinition || !object || isUntyped(object)) return;
  scope.file.reference('references', x.custom(Op.Store, [object], member.name), target);
}

/** Declares `self.name`, and tells whether this is its first definition. */
function declareField(body: Scope, target: SyntaxNode, value: Expr, source: Source | undefined): boolean {
  const name = lastName(target);
  const known = body.declared.get(name);
  if (known && known.kind !== 'field') return false;
  // Its span is the target alone, so that the calls on the right belong to the method.
  const symbol =
    known ??
    body.file.symbol({
      name,
      kind: 'field',
      node: target,
      owner: body.owner?.declaration.name,
      signature: firstLine(body, source?.statement ?? target),
      flags: visibilityOf(body, name),
    });
  body.declared.set(name, symbol);
  if (source?.type) body.annotations.set(name, source.type);
  const traits = body.annotations.has(name) ? 0 : PythonTrait.Untyped;
  const type = source?.type ?? x.inferred(value);
  const declaration = body.file.declare({ scope: body.key, name, form: 'variable', traits, type, symbol });
  if (source?.type) body.file.holds(declaration, value);
  return !known;
}
