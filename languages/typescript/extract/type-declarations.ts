/** Interfaces, type aliases and enums. */
import { Space, SymbolFlag, type SyntaxNode, Trait, x } from 'spangraph/language';
import { GLOBAL_SCOPE } from '../names.js';
import { readMembers } from './classes.js';
import type { Context } from './context.js';
import { lower } from './expressions.js';
import { keyOf } from './syntax.js';
import { bindTypeParameters, lowerSupertype, lowerType } from './types.js';

export function readInterface(node: SyntaxNode, span: SyntaxNode, context: Context): void {
  const nameNode = node.field('name');
  const name = nameNode?.text ?? '';
  const body = node.field('body');
  // In `declare global` or `declare module`, it adds to an interface that others declare and use.
  const flags = node.parent?.closest('ambient_declaration') && span === node ? SymbolFlag.Override : 0;
  const symbol = context.symbol({ name, kind: 'interface', span, nameNode, body, flags });
  const declaration = context.file.declare({
    scope: context.scope,
    name,
    form: 'type',
    space: Space.Type,
    traits: Trait.Interface,
    symbol,
  });
  const inner = context.inside(name);
  const type = x.declared(declaration);
  declaration.typeParameters = bindTypeParameters(node, inner);
  const supertypes = node.child('extends_type_clause')?.children ?? [];
  declaration.supertypes = supertypes.map((supertype) => lowerSupertype(supertype, 'inherits', inner));
  // A global interface usually adds to one of the platform's, such as `Window`.
  if (context.scope === GLOBAL_SCOPE && !context.file.isPrelude) declaration.traits |= Trait.Open;
  inner.self = x.self(type);
  const fields = { scope: declaration.members, owner: name, known: new Map() };
  readMembers(body, { fields, self: inner.self, type, declaration }, inner);
}

export function readTypeAlias(node: SyntaxNode, span: SyntaxNode, context: Context): void {
  const nameNode = node.field('name');
  const name = nameNode?.text ?? '';
  const value = node.field('value');
  const body = value && (value.type === 'object_type' || value.end - value.start > 120) ? value : undefined;
  const symbol = context.symbol({ name, kind: 'type', span, nameNode, body });
  const declaration = context.file.declare({ scope: context.scope, name, form: 'typeAlias', symbol });
  const inner = context.inside(name);
  declaration.typeParameters = bindTypeParameters(node, inner);
  inner.inferences = [];
  declaration.type = lowerType(value, inner);
  // An alias has no supertypes, so the policy finds its inferences in their place.
  declaration.supertypes = inner.inferences;
}

export function readEnum(node: SyntaxNode, span: SyntaxNode, context: Context): void {
  const { file, source } = context;
  const nameNode = node.field('name');
  const name = nameNode?.text ?? '';
  const body = node.field('body');
  const symbol = context.symbol({ name, kind: 'enum', span, nameNode, body });
  const { members: scope } = file.declare({ scope: context.scope, name, form: 'namespace', space: Space.Any, symbol });
  const inner = context.inside(name, scope);
  let next = 0;
  for (const member of body?.children ?? []) {
    const key = member.field('name') ?? member;
    const value = member.field('value');
    if (value?.type === 'number') next = Number(value.text);
    file.declare({
      scope,
      name: keyOf(key),
      form: 'variable',
      space: Space.Any,
      symbol: context.symbol({ name: keyOf(key), kind: 'constant', span: member, nameNode: key }),
      type: value ? lower(value, inner) : x.literal(String(next), source.number),
    });
    inner.bindDeclared(keyOf(key));
    next++;
  }
}
