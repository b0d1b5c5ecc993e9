/** Members that the compiler writes. A call of a record's accessor is an edge to its field. */
import {
  CONSTRUCTOR,
  type DeclarationDraft,
  type Expr,
  FUNCTION_MEMBER,
  SymbolFlag,
  type SyntaxNode,
  Trait,
  x,
} from 'spangraph/language';
import { declareFunction, declareMember, lowerParameters } from './members.js';
import { Modifiers } from './modifiers.js';
import { FIELD, type Scope } from './scope.js';

const OBJECT_METHODS = new Set(['equals', 'hashCode', 'toString']);

/** The members of the class in `scope`, among the declarations that were made from `start` on. */
function membersSince(start: number, { file, owner }: Scope): DeclarationDraft[] {
  return file.declarations.slice(start).filter(({ scope }) => scope === owner?.declaration.members);
}

/** An interface with one abstract method can be written as a lambda. */
export function declareFunctionMember(start: number, scope: Scope): void {
  const methods = membersSince(start, scope).filter(
    ({ traits, name }) => traits & Trait.Abstract && !OBJECT_METHODS.has(name),
  );
  const first = methods[0];
  if (!first || methods.some(({ symbol }) => symbol !== first.symbol)) return;
  declareMember(scope, { name: FUNCTION_MEMBER, form: 'function', traits: Trait.Private, type: first.type });
}

export function declareEnumMethods(scope: Scope): void {
  const { unit, owner } = scope;
  const self = owner?.self ?? x.unknown;
  const declare = (name: string, type: Expr) =>
    declareMember(scope, { name, form: 'function', traits: Trait.Static, type });
  declare('values', x.signature([], unit.arrayOf(self)));
  declare('valueOf', x.signature([x.parameter('name', unit.standard('String'))], self));
}

export function lowerRecordHeader(node: SyntaxNode, members: readonly SyntaxNode[], scope: Scope): void {
  const components = lowerParameters(node.field('parameters'), scope);
  const accessors = members
    .filter((member) => member.type === 'method_declaration' && member.field('parameters')?.children.length === 0)
    .map((method) => method.field('name')?.text);
  for (const { node, nameNode, type } of components) {
    const name = nameNode.text;
    const flags = scope.owner?.isExported ? SymbolFlag.Exported : 0;
    const symbol = scope.file.symbol({ name, kind: 'field', node, nameNode, flags });
    new Modifiers(node).lowerAnnotations(scope, symbol);
    scope.locals.bind(name, FIELD);
    declareMember(scope, { name, form: 'variable', traits: Trait.Private, type, symbol });
    if (!accessors.includes(name)) declareFunction(scope, { name, symbol }, [], type);
  }
  const isCanonical = (member: SyntaxNode) =>
    member.type === 'compact_constructor_declaration' ||
    (member.type === 'constructor_declaration' &&
      member
        .field('parameters')
        ?.children.map((parameter) => parameter.field('type')?.text)
        .join() === components.map((component) => component.node.field('type')?.text).join());
  if (!members.some(isCanonical)) declareFunction(scope, { name: CONSTRUCTOR }, components, x.nothing);
}
