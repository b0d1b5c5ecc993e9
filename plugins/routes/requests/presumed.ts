/** Tells a call that only looks like a request from one of a collection, a server's router or a mock. */
import { isCall, optionsOf, type Tracer, type Value } from 'spangraph/framework';
import type { Stated } from '../statements.js';

/** These answer requests in tests, with methods that are named as a client's are. */
const MOCKS = /^(msw|nock|responses|respx|miragejs)$|mock/;

function isBuiltIn({ linker }: Tracer, value: Value): boolean {
  if (value.kind === 'external') return value.isStandard && !value.isInherited && !value.isGuess;
  if (value.kind !== 'instance' || !value.declaration.file.isPrelude) return false;
  return value.declaration.file.policy.externalName?.(value.declaration, linker)?.isStandard ?? true;
}

/** No base at all if the call is no request. A dependency's client is taken to start at `/`, as those for tests do. */
export function presumedBase(tracer: Tracer, { router, call }: Stated): { bases: string[]; mayHaveBase: boolean } {
  const value = router && tracer.attempt(() => tracer.linker.concrete(tracer.linker.evaluate(router)));
  const options = value ? optionsOf(value) : [];
  const packages = options.flatMap((one) => (one.kind === 'external' && one.package) || []);
  const takesHandler = call.args.slice(2).some((arg) => !isCall(arg) && tracer.valueOf(arg).kind === 'function');
  const isOther =
    takesHandler || options.some((one) => isBuiltIn(tracer, one)) || packages.some((name) => MOCKS.test(name));
  return { bases: isOther ? [] : [''], mayHaveBase: packages.length === 0 };
}
