/** Spring's router functions nest in calls, so a route's prefix is read off those around it. */
import { type Call, defineFramework, type Expr, type FrameworkFile, isMethodName, route, x } from 'spangraph/framework';

const SLASH = x.literal('/');

/** The text in `"/a"`, `path("/a")` and `path("/a").and(accept(JSON))`. */
function prefixIn(nest: Call, calls: readonly Call[]): Expr | undefined {
  const given = nest.args.length > 1 ? nest.argument(0) : nest.receiver;
  if (given?.op !== 'call') return given;
  const end = nest.args.length > 1 ? (nest.written.at(0).node?.end ?? 0) : nest.start;
  const start = nest.args.length > 1 ? nest.start : nest.node.start;
  return calls.find((call) => call.name === 'path' && start <= call.start && call.start < end)?.argument(0);
}

/** A method reference is lowered as a function of its own, so the method is found among the file's references. */
function handlerIn({ source }: FrameworkFile, call: Call): Expr | undefined {
  const last = call.written.at(-1).node;
  const isReference = last && /^[\w.]+::\w+$/.test(last.text);
  return (isReference && source.references.find(({ at }) => at.end === last.end)?.expr) || call.argument(-1);
}

export default defineFramework({
  name: 'spring-functional',
  packages: ['org.springframework.web.reactive.function.server', 'org.springframework.web.servlet.function'],
  joins: 'trim',
  *extract(file) {
    const { calls } = file;
    for (const call of calls.filter(({ name }) => isMethodName(name))) {
      const around = call.enclosing;
      // `GET(path)` alone is a predicate, and the call that takes it has the handler.
      const isPredicate =
        call.args.length === 1 && call.argument(0)?.op !== 'signature' && /^(andR|r)oute$/.test(around[0]?.name ?? '');
      const handler = handlerIn(file, (isPredicate && around[0]) || call);
      const path = isPredicate || call.args.length > 1 ? call.argument(0) : x.literal('');
      const nests = around.filter(({ name }) => /^(nest|andNest|path)$/.test(name)).reverse();
      const prefix = x.concat(nests.flatMap((nest) => [SLASH, prefixIn(nest, calls) ?? x.literal('')]));
      if (handler && handler.op !== 'literal')
        yield route({ at: call, method: call.name, prefix, path: path?.op === 'call' ? '' : path, handler });
    }
  },
});
