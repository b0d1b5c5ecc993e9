/** A model forwards to its builder, a builder to its model's scopes, and a property to a column. */
import {
  ancestryOf,
  asPreludeType,
  columnOf,
  declarationOf,
  eachKnown,
  isKnown,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  type MemberQuery,
  NO_SLOT,
  operand,
  optionsOf,
  type PolicyExtension,
  pascalCase,
  plural,
  Space,
  snakeCase,
  UNKNOWN,
  unionOf,
  type Value,
  withOrigin,
} from 'spangraph/framework';
import { Member, ROW } from './vocabulary.js';

/** The query builder has hundreds of methods that give the query back. */
const REFINES =
  /^((or)?(where|having|has$|doesntHave)|\w*join|order|reorder|group|(add)?select|with|onlyTrashed|latest|oldest|inRandomOrder|limit|take|skip|offset|forPage|distinct|from|union|lock|sharedLock|clone|scopes|using|as$|on$|getQuery)/i;

function isModel(value: Value, linker: Linker): boolean {
  return asPreludeType(value, 'Model', linker) !== undefined;
}

function rowOf(value: Value, linker: Linker): Value {
  if (value.kind === 'super') return rowOf(value.self, linker);
  if (isModel(value, linker)) return withOrigin(value.kind === 'type' ? value.of : value, undefined);
  const query = asPreludeType(value, 'Builder', linker) ?? asPreludeType(value, 'Factory', linker);
  if (query) return query.args[0] ?? UNKNOWN;
  const element = asPreludeType(value, 'Collection', linker)?.args.at(-1);
  return element && isModel(element, linker) ? element : UNKNOWN;
}

function builderOf(row: Value, site: LinkedExpr, linker: Linker): Value {
  linker.markInferred();
  const chosen = linker.member(row, Member.Builder, site);
  return chosen.origin && isKnown(chosen)
    ? withOrigin(chosen, undefined)
    : linker.call(linker.member(row, 'newQuery', site), site);
}

function isOwnSymbol(member: Value): boolean {
  const declaration = declarationOf(member);
  return declaration !== undefined && declaration.slot !== NO_SLOT && !declaration.file.isPrelude;
}

/** The accessor, the relation or the column behind a property. A `@property` tag says only what it holds. */
function attribute({ receiver, name, site }: MemberQuery, documented: Value, linker: Linker): Value {
  const models = ancestryOf(receiver, linker).flatMap((one) => (one.kind === 'instance' ? one.declaration : []));
  const [model] = models;
  const method = declaredIn(receiver, name, linker).find(({ slot }) => slot !== NO_SLOT);
  const named = name === '$table' ? UNKNOWN : linker.member(receiver, '$table', site);
  const tables = named.kind === 'literal' ? [named.text] : models.map((one) => plural(snakeCase(one.name)));
  const column = model && tables.map((table) => columnOf(model, table, name.slice(1), linker)).find(Boolean);
  const found = method ? linker.valueFrom([method]) : column;
  if (!found) return documented;
  const isTyped = documented.origin && isKnown(documented) && !isKnown(rowOf(found, linker));
  return isTyped ? withOrigin(documented, found.origin) : found;
}

/** What a type and its supertypes declare under a name, without asking any policy. */
function declaredIn(type: Value, name: string, linker: Linker): LinkedDeclaration[] {
  return ancestryOf(type, linker).flatMap((one) =>
    one.kind === 'instance' ? linker.lookup(one.declaration.members, name).filter(({ space }) => space) : [],
  );
}

/** A scope of the builder's model, or a method of the builder that the model has chosen. */
function builderMember({ receiver, name, site }: MemberQuery, linker: Linker): Value | undefined {
  const row = asPreludeType(receiver, 'Builder', linker)?.args[0];
  if (!row || !isModel(row, linker)) return undefined;
  const methods = [name, `scope${pascalCase(name)}`];
  const isScope = methods.some((method) => declaredIn(row, Member.queryOf(method), linker).length > 0);
  const holder = isScope ? row : builderOf(row, site, linker);
  const [method] = declaredIn(holder, name, linker);
  return method && method.slot !== NO_SLOT ? linker.member(holder, name, site) : undefined;
}

function member(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const { receiver, name, site, space } = query;
  const value = next();
  const isObject = receiver.kind !== 'scope' && receiver.kind !== 'external';
  if (!isObject || space !== Space.Value || name.startsWith('<')) return value;
  if (name.startsWith('$'))
    return isOwnSymbol(value) || !isModel(receiver, linker) ? value : attribute(query, value, linker);
  // A `@method` tag says that something answers, but not what.
  const declaration = declarationOf(value);
  if (declaration && (declaration.slot !== NO_SLOT || declaration.file.isPrelude)) return value;
  if (!isModel(receiver, linker)) return builderMember(query, linker) ?? value;
  const builder = builderOf(rowOf(receiver, linker), site, linker);
  return declaredIn(builder, name, linker).length > 0 ? linker.member(builder, name, site) : value;
}

function call(expr: LinkedExpr, linker: Linker, next: () => Value): Value {
  const result = next();
  const callee = operand(expr);
  if (callee.op !== 'member' || (isKnown(result) && result.kind !== 'external') || !REFINES.test(callee.name))
    return result;
  const queries = optionsOf(linker.evaluate(operand(callee))).flatMap((receiver) => {
    if (isModel(receiver, linker)) return builderOf(rowOf(receiver, linker), expr, linker);
    const self = receiver.kind === 'super' ? receiver.self : receiver;
    return asPreludeType(self, 'Builder', linker) ? withOrigin(self, undefined) : [];
  });
  return queries.length > 0 ? unionOf(queries) : result;
}

/** A local scope's first parameter is a query on its model. */
function argument(expr: LinkedExpr, linker: Linker, next: () => Value): Value {
  const value = next();
  const method = operand(expr, 1);
  const isVague = expr.flags === 0 && (!isKnown(value) || declarationOf(value)?.name === 'Builder');
  const [query] = isVague ? linker.lookup(operand(method).name, Member.queryOf(method.name)) : [];
  return query ? linker.evaluate(query.type) : value;
}

export const policy: PolicyExtension = {
  member,
  operations: {
    call,
    argument,
    [ROW]: eachKnown(rowOf),
  },
};
