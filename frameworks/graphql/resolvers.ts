/** The resolvers of root fields, as each server library has them written. */
import {
  type Call,
  defineKeys,
  type Expr,
  type FrameworkFile,
  fieldOf,
  receives,
  type SymbolDraft,
  textOf,
} from 'spangraph/framework';
import { GRAPHQL, keyOf, ROOT_TYPE } from './fields.js';

const ROOT_WORD = /(query|mutation|subscription)/i;

function resolves(at: { start: number }, root: string, field: string, handler: SymbolDraft | Expr | undefined) {
  return receives({ at, bus: GRAPHQL, text: keyOf(root, field), handler });
}

/** Apollo's and Yoga's `{ Query: { notes() {} } }`. */
function* inMaps(file: FrameworkFile) {
  const { root, symbols } = file.source;
  for (const pair of root?.descendants('pair') ?? []) {
    const [type, fields] = [pair.field('key')?.text ?? '', pair.field('value')];
    for (const member of ROOT_TYPE.test(type) && /^[A-Z]/.test(type) && fields?.type === 'object'
      ? fields.children
      : []) {
      const key = member.field('name') ?? member.field('key') ?? member;
      const own = symbols.find(({ nameStart, kind }) => nameStart === key.start && /method|function/.test(kind));
      yield resolves(key, type, key.text, own ?? file.exprAt(member.field('value') ?? member));
    }
  }
}

/** NestJS, TypeGraphQL, Spring and DGS name the root in the decorator, and Strawberry in the class. */
function rootOf(file: FrameworkFile, { name, receiver }: Call, method: SymbolDraft): string | undefined {
  if (receiver?.name === 'strawberry' || file.imports(['strawberry']))
    return /^(field|mutation|subscription)$/.test(name)
      ? ROOT_WORD.exec(file.ownerOf(method)?.name ?? '')?.[0]
      : undefined;
  return /^(?:Dgs)?(Query|Mutation|Subscription)(?:Mapping)?$/.exec(name)?.[1];
}

export const resolvers = defineKeys({
  name: 'graphql-resolvers',
  *extract(file) {
    yield* inMaps(file);
    for (const at of file.decorators) {
      const method = at.decorates;
      const root = method && /method|function/.test(method.kind) ? rootOf(file, at, method) : undefined;
      const given = at.text('name', 'value', 'field') ?? at.text(0) ?? textOf(fieldOf(at.argument(-1), 'name'));
      if (method && root) yield resolves(at, root, given ?? method.name, method);
    }
    for (const method of file.source.symbols.filter(({ kind }) => kind === 'method')) {
      // gqlgen has a type for each root, and Graphene a class whose resolvers share a prefix.
      const [, field] = /^resolve_(\w+)$/.exec(method.name) ?? [];
      const owner = field
        ? /(Query|Mutation|Subscription)$/.exec(file.ownerOf(method)?.name ?? '')
        : /^(\w+)Resolver$/.exec(method.owner);
      if (owner?.[1] && ROOT_TYPE.test(owner[1])) yield resolves(method, owner[1], field ?? method.name, method);
    }
  },
});
