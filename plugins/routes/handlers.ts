/** What serves a route: a function, a class's methods, or code that is written in place. */
import {
  type Action,
  type Choices,
  declarationOf,
  FILE_SLOT,
  hasSymbol,
  isCall,
  type LinkedDeclaration,
  type LinkedExpr,
  type LinkedFile,
  operand,
  type Tracer,
  type Value,
} from 'spangraph/framework';
import { externalsOf } from './routers.js';

export interface Handler {
  readonly declaration?: (Pick<LinkedDeclaration, 'file' | 'slot'> & { readonly form?: string }) | undefined;
  /** For one without a symbol. */
  readonly label?: string;
  readonly value?: Value;
  /** It is a function or a class itself, and not just the maker of one. */
  readonly isDirect?: boolean;
}

export const INLINE = '(inline)';
/** Methods that give a handler for their receiver. */
const ADAPTERS = new Set(['bind', 'as_view', 'ServeHTTP']);
const MAX_WRAPPERS = 8;

/** A component may be a whole file, with no symbol of its own. */
function componentFile(tracer: Tracer, expr: LinkedExpr, value: Value): LinkedFile | undefined {
  const { linker } = tracer;
  const module = expr.op === 'member' && expr.name === 'default' ? tracer.valueOf(operand(expr)) : value;
  const id = module.kind === 'scope' && module.path ? linker.fileId(module.path) : undefined;
  if (id !== undefined) return linker.factsOf(id).file;
  return value.origin?.name === 'default' && !value.origin.file.isPrelude ? value.origin.file : undefined;
}

/** Looks through wrappers such as `catchErrors(handler)`. A call that is given no function is a handler's factory. */
export function handlerOf(tracer: Tracer, expr: LinkedExpr, choices: Choices, depth = 0): Handler | undefined {
  if (depth > MAX_WRAPPERS) return undefined;
  if (expr.op === 'signature') return { label: INLINE, isDirect: true };
  if (expr.op === 'inferred' || expr.op === 'named') return handlerOf(tracer, operand(expr), choices, depth);
  if (isCall(expr)) return handlerOfCall(tracer, expr, choices, depth + 1);
  const value = tracer.valueOf(expr);
  const named = declarationOf(value);
  const isVariable = hasSymbol(named) && named.form === 'variable';
  const written = isVariable && named.type.op === 'inferred' ? operand(named.type) : named?.type;
  const term =
    isVariable && written && isCall(written) ? { expr: written, choices } : tracer.traceItems(expr, choices).at(-1);
  const inner = term && term.expr !== expr ? handlerOf(tracer, term.expr, term.choices, depth + 1) : undefined;
  if (inner?.declaration) return inner;
  const loaded = value.kind === 'function' ? value.overloads[0]?.declaration : undefined;
  if (hasSymbol(loaded)) return { declaration: loaded, value, isDirect: true };
  // A variable that holds a wrapped lambda is the nearest thing to that lambda's name.
  const declaration = term && 'variable' in term && hasSymbol(term.variable) ? term.variable : named;
  if (hasSymbol(declaration))
    return { declaration, value, isDirect: inner?.isDirect || value.kind === 'function' || value.kind === 'type' };
  const file = componentFile(tracer, expr, value);
  if (file) return { declaration: { file, slot: FILE_SLOT } };
  return inner ?? (value.kind === 'external' && value.path ? { label: value.path } : undefined);
}

function handlerOfCall(tracer: Tracer, call: LinkedExpr, choices: Choices, depth: number): Handler | undefined {
  const callee = operand(call);
  if (callee.op === 'member' && ADAPTERS.has(callee.name)) return handlerOf(tracer, operand(callee), choices, depth);

  const args = call.args
    .slice(1)
    .map((arg) => (arg.op === 'literal' ? undefined : handlerOf(tracer, arg, choices, depth)));
  const wrapped = args.findLast((arg) => arg?.isDirect);
  if (wrapped) return wrapped;
  const maker = tracer.calleeOf(call);
  if (hasSymbol(maker)) return { declaration: maker };
  const value = tracer.valueOf(callee);
  const declaration = declarationOf(value);
  if (hasSymbol(declaration)) return { declaration };
  const last = args.at(-1);
  if (last?.declaration?.form === 'function') return last;
  return { label: `${(value.kind === 'external' && value.path) || callee.name}()` };
}

/** The actions that a handler class has, each with the method that serves it, or the class if that is inherited. */
export function actionsOf(tracer: Tracer, handler: Handler, actions: readonly Action[], site: LinkedExpr) {
  const { value } = handler;
  if (value?.kind !== 'type') return [];
  const bases = externalsOf(tracer, value).map(({ path }) => /\w*$/.exec(path)?.[0]);
  return actions.flatMap((action): { action: Action; handler: Handler }[] => {
    const member = tracer.attempt(() => tracer.linker.member(value.of, action.member, site));
    const declaration = member && declarationOf(member);
    if (hasSymbol(declaration)) return [{ action, handler: { declaration } }];
    return action.bases?.some((base) => bases.includes(base)) ? [{ action, handler }] : [];
  });
}
