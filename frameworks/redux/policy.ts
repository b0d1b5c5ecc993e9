import {
  camelCase,
  declarationOf,
  type LinkedDeclaration,
  type Linker,
  type MemberQuery,
  type PolicyExtension,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/framework';

const HOOK = /^use(?:Lazy)?(\w+?)(?:InfiniteQuery|Query|Mutation)$/;

function isNamed(declaration: LinkedDeclaration | undefined, name: string): boolean {
  return declaration?.name === name && declaration.file.isPrelude;
}

/** An API has a hook for each endpoint, which runs that endpoint's query. */
function member({ receiver, name, site }: MemberQuery, linker: Linker, next: () => Value): Value {
  const endpoints = receiver.kind === 'instance' && isNamed(receiver.declaration, 'Api') ? receiver.args[0] : undefined;
  const endpoint = endpoints && HOOK.exec(name)?.[1];
  if (!endpoints || !endpoint) return next();
  linker.markInferred();
  return withOrigin(UNKNOWN, declarationOf(linker.member(endpoints, camelCase(endpoint), site)));
}

export const policy: PolicyExtension = { member };
