/** Functions, constructors, accessors and variables. */
import {
  CONSTRUCTOR,
  commentsAbove,
  commentText,
  type DeclarationDraft,
  type Expr,
  type LexicalScope,
  type SymbolDraft,
  SymbolFlag,
  type SymbolOptions,
  type SyntaxNode,
  Trait,
  x,
} from 'spangraph/language';
import { lowerConstruction, lowerInvocation } from './calls.js';
import { lower, lowerAll } from './expressions.js';
import { ACCESSOR, SUPERCLASS, setterName } from './names.js';
import { lowerParameters } from './parameters.js';
import { lowerBody } from './statements.js';
import { after, before, type Run, typesIn } from './syntax.js';
import { firstType, lowerTypeParameters, namedType } from './types.js';

const WRAPPERS = /^(declaration|method_signature)$/;
const VARIABLE_LISTS = /^(initialized_identifier_list|static_final_declaration_list|identifier_list)$/;

/** One definition: all its siblings, and its parts once `declaration` and `method_signature` are unwrapped. */
interface Member {
  readonly run: Run;
  readonly parts: Run;
  readonly body: SyntaxNode | undefined;
  readonly traits: number;
}

function lowerAnnotation(node: SyntaxNode, symbol: SymbolDraft, scope: LexicalScope): void {
  const nameNode = node.field('name');
  if (!nameNode) return;
  if (nameNode.text === 'override') {
    symbol.flags |= SymbolFlag.Override;
    return;
  }
  const [first = '', ...others] = nameNode.text.split('.');
  const named = others.reduce((owner, name) => x.member(owner, name), scope.name(first));
  const list = node.child('arguments');
  if (!list) scope.file.reference('references', named, nameNode);
  scope.file.decorate(symbol, list ? lowerInvocation(named, list, nameNode, scope) : named, node);
}

/** Adds the symbol for a run of siblings, with the doc and the annotations that lead it. */
export function define(run: Run, options: Omit<SymbolOptions, 'node'>, scope: LexicalScope): SymbolDraft {
  const [first, last] = [run[0] as SyntaxNode, run.at(-1) as SyntaxNode];
  const comments = commentsAbove(first);
  const node = { start: first.start, end: last.end };
  const doc = comments.map(({ text }) => commentText(text)).join('\n');
  const body = options.body ?? (last.type === ';' ? last : undefined);
  const symbol = scope.define({ ...options, node, body, doc }, !/(^|\.)_/.test(options.name));
  symbol.start = (comments[0] ?? first).start;
  const annotations = [...run, ...last.children].filter(({ type }) => type === 'annotation');
  for (const annotation of annotations) lowerAnnotation(annotation, symbol, scope);
  return symbol;
}

function bindParameters(parameters: readonly Expr[], owner: DeclarationDraft, scope: LexicalScope): void {
  for (const [position, { name, args }] of parameters.entries()) {
    scope.bind(name, x.argument(owner, position, name, args[0] as Expr));
  }
}

/** The name of a function or an accessor. An operator is named by its sign, and unary minus as `unary-`. */
function nameOf(signature: SyntaxNode): string {
  const list = signature.child('formal_parameter_list');
  const keyword = signature.child('operator');
  if (!keyword || !list) return signature.field('name')?.text ?? '';
  const sign = signature.tree.text.slice(keyword.end, list.start).trim();
  return sign === '-' && list.children.length === 0 ? 'unary-' : sign;
}

function lowerFunction({ run, body, traits }: Member, signature: SyntaxNode, outer: LexicalScope): void {
  const name = nameOf(signature);
  if (!name) return;
  const isMember = outer.context.holder !== undefined;
  const flags = name === 'main' && !isMember ? SymbolFlag.Entry : 0;
  const nameNode = signature.field('name') ?? signature.child('operator');
  const symbol = define(run, { name, kind: isMember ? 'method' : 'function', nameNode, body, flags }, outer);
  const isSetter = signature.type === 'setter_signature';
  const isAccessor = isSetter || signature.type === 'getter_signature';
  const declaration = outer.declare({
    name: isSetter ? setterName(name) : name,
    form: isAccessor ? 'variable' : 'function',
    traits: traits | (isAccessor ? ACCESSOR : 0),
    symbol,
  });
  if (outer.isLocal) outer.bind(name, x.declared(declaration));

  const head = outer.block(symbol);
  const typeParameters = lowerTypeParameters(signature, head, outer.keyFor(name));
  const written = firstType(signature.children, head);
  const parameters = lowerParameters(signature.child('formal_parameter_list'), head);
  const scope = head.block(undefined, written ?? x.unknown);
  bindParameters(parameters, declaration, scope);
  const given = lowerBody(body, scope);
  const returns = written ?? (outer.isLocal ? x.inferred(given) : x.unknown);
  if (isSetter) declaration.type = parameters[0]?.args[0] ?? x.unknown;
  else declaration.type = isAccessor ? returns : x.signature(parameters, returns, typeParameters);
}

export function lowerLocalFunction(node: SyntaxNode, scope: LexicalScope): void {
  const inner = node.child('lambda_expression');
  const signature = inner?.child('function_signature');
  if (signature) lowerFunction({ run: [node], parts: [], body: inner?.field('body'), traits: 0 }, signature, scope);
}

/** An entry after a constructor's colon: a field's value, an assertion, or a call of another constructor. */
function lowerInitializer(entry: SyntaxNode, scope: LexicalScope): void {
  const { self } = scope.context;
  const field = entry.child('field_initializer');
  const nameNode = (field ?? entry).child('identifier');
  if (field && nameNode) {
    const target = x.member(self, nameNode.text);
    scope.file.reference('references', target, nameNode);
    lower(after(field, '='), scope, target);
  } else if (entry.child('arguments')) {
    const type = entry.child('super') ? (scope.bound(SUPERCLASS) ?? x.unknown) : x.typeOf(self);
    // Parameters such as `super.key` are arguments of the call too.
    const hasMore = entry.closest('declaration', 'method_signature')?.descendants('super_formal_parameter').length;
    lowerConstruction(type, nameNode, entry.child('arguments'), entry, scope, hasMore ? [x.spread(x.unknown)] : []);
  } else lowerAll(entry.children, scope);
}

/** In `factory A.b() = p.C<T>.d`, the target is a chain of names. A call of `A.b` runs it. */
function lowerRedirection(target: Run, scope: LexicalScope): void {
  const names = target.filter(({ type }) => type.endsWith('identifier'));
  const [first, ...others] = names;
  if (!first) return;
  const callee = others.reduce((owner, { text }) => x.member(owner, text), scope.name(first.text));
  scope.file.call(x.call(callee, [x.spread(x.unknown)]), names.at(-1) ?? first);
}

/** A named constructor is declared as a static function that gives its class. */
function lowerConstructor(member: Member, signature: SyntaxNode, outer: LexicalScope, typeParameters: readonly Expr[]) {
  const { run, parts, body } = member;
  const names = before(signature, '=').filter(({ type }) => type === 'identifier');
  const name = names.map(({ text }) => text).join('.') + (signature.child('new') ? '.new' : '');
  const symbol = define(run, { name, kind: 'constructor', nameNode: names[0], body }, outer);
  const { self } = outer.context;
  const scope = outer.block(symbol, self);
  const list = signature.child('formal_parameter_list');
  const parameters = lowerParameters(list, scope);
  const own = names[1]?.text;
  const type = x.signature(parameters, self, own ? typeParameters : []);
  const declaration = outer.declare({ name: own ?? CONSTRUCTOR, form: 'function', traits: Trait.Static, symbol, type });

  // `this.x` and `super.x` are variables in the initializers, but fields in the body.
  const initializers = scope.child();
  bindParameters(parameters, declaration, initializers);
  const fields = new Set(list?.text.match(/(?<=\b(this|super)\._?)[^\W_]\w*/g));
  for (const { name } of parameters) if (!fields.has(name)) scope.bind(name, initializers.name(name));
  for (const part of parts) {
    if (part.type === 'redirection') lowerInitializer(part, initializers);
    if (part.type === 'initializers') for (const entry of part.children) lowerInitializer(entry, initializers);
  }
  lowerRedirection(after(signature, '='), scope);
  lowerBody(body, scope);
}

function lowerVariables({ run, parts, traits }: Member, list: SyntaxNode, outer: LexicalScope): void {
  for (const variable of list.children) {
    const nameNode = variable.child('identifier') ?? variable;
    const kind = outer.context.holder ? 'field' : 'variable';
    const value = after(variable, '=');
    const isFirst = variable === list.children[0];
    const body = isFirst ? variable.child('=') : undefined;
    const symbol = define(isFirst ? run : [variable], { name: nameNode.text, kind, nameNode, body }, outer);
    // Variables in one list are siblings, so the first ends where the second starts.
    if (isFirst && list.children.length > 1) symbol.end = variable.end;
    const scope = outer.block(symbol);
    const written = firstType(parts, scope);
    const given = lower(value, scope, written);
    const type = written ?? x.inferred(given);
    const declaration = outer.declare({ name: nameNode.text, form: 'variable', traits, symbol, type });
    if (written) outer.file.holds(declaration, given);
  }
}

/** `typeParameters` are those of the class. */
export function lowerMember(run: Run, scope: LexicalScope, typeParameters: readonly Expr[]): void {
  const parts = run.flatMap((node) => (WRAPPERS.test(node.type) ? node.allChildren : [node]));
  const find = (pattern: RegExp) => parts.find(({ type }) => pattern.test(type));
  const body = find(/^function_body$/);
  const signature = find(/_signature$/);
  const isAbstract = signature ? !body && !find(/^external$/) : find(/^abstract$/);
  const traits = (find(/^static$/) ? Trait.Static : 0) | (isAbstract ? Trait.Abstract : 0);
  const member = { run, parts, body, traits };
  const list = find(VARIABLE_LISTS);
  if (signature?.type.includes('constructor')) lowerConstructor(member, signature, scope, typeParameters);
  else if (signature) lowerFunction(member, signature, scope);
  else if (list) lowerVariables(member, list, scope);
}

export function lowerEnumConstant(node: SyntaxNode, outer: LexicalScope): void {
  const [nameNode, constructorName] = node.childrenOfType('identifier');
  if (!nameNode) return;
  const { self } = outer.context;
  const symbol = define([node], { name: nameNode.text, kind: 'constant', nameNode }, outer);
  outer.declare({ name: nameNode.text, form: 'variable', traits: Trait.Static, symbol, type: self });
  const list = (node.child('argument_part') ?? node).child('arguments');
  if (list) lowerConstruction(x.typeOf(self), constructorName, list, nameNode, outer.block(symbol));
}

/** The one field of an extension type, and the constructor that takes it. */
export function lowerRepresentation(node: SyntaxNode, scope: LexicalScope): void {
  const nameNode = node.field('name');
  if (!nameNode) return;
  const [run = []] = typesIn(node.children);
  const type = x.instance(namedType(run, scope, 'references'));
  const symbol = scope.define({ name: nameNode.text, kind: 'field', node, nameNode });
  scope.declare({ name: nameNode.text, form: 'variable', symbol, type });
  const own = node.childrenOfType('identifier').find((name) => name !== nameNode)?.text;
  const signature = x.signature([x.parameter(nameNode.text, type)], scope.context.self);
  const owner = own ? scope.context.around.at(-1) : undefined;
  scope.declare({ name: own ?? CONSTRUCTOR, form: 'function', traits: Trait.Static, type: signature, symbol: owner });
}
