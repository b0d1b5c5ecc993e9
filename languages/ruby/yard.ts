/** The types in YARD's `@param` and `@return` tags. Nothing checks them, so they count as inferred. */
import { type Expr, x } from 'spangraph/language';
import { type Context, topConstant } from './context.js';
import { coreInstance, Side } from './vocabulary.js';

const TAG = /@(param|return)[ \t]+(?:(\w+):?[ \t]+)?\[([^\]\n]{1,200})\](?:[ \t]+(\w+))?/g;
/** A comma that is not between brackets. */
const SEPARATOR = /,\s*(?![^<({]*[>)}])/;

export const RETURN = '@return';

function typeOf(context: Context, text: string): Expr {
  if (text === 'nil' || text === 'void') return x.nothing;
  if (text === 'self') return context.place.self;
  const [, root, path, element] = /^(::)?([A-Z][\w:]*)(?:<(.*)>)?/.exec(text) ?? [];
  const [first, ...rest] = path?.split('::') ?? [];
  if (!first || first === 'Object' || first === 'Class') return x.unknown;
  if (first === 'Array') return coreInstance('Array', element ? typesOf(context, element) : x.unknown);
  const head = root ? topConstant(first) : context.place.namespace.constant(first);
  return x.instance(rest.reduce((outer, name) => x.member(outer, name, Side.Constant), head));
}

function typesOf(context: Context, list: string): Expr {
  return x.union(list.split(SEPARATOR).map((text) => typeOf(context, text.trim())));
}

/** The documented types by parameter name, and under `RETURN`. */
export function documentedTypes(context: Context, doc: string): Map<string, Expr> {
  const types = new Map<string, Expr>();
  for (const [, tag, before, list = '', after] of doc.matchAll(TAG)) {
    const type = typesOf(context, list);
    if (type !== x.unknown) types.set(tag === 'return' ? RETURN : (before ?? after ?? ''), x.inferred(type));
  }
  return types;
}
