/** The keys that a statement may have: texts, types or a symbol. */
import {
  argumentOf,
  type Bus,
  type Choices,
  declarationOf,
  type Found,
  HOLE,
  hasSymbol,
  isCall,
  type KeyFinding,
  type LinkedExpr,
  NO_CHOICES,
  operand,
  type Term,
  type Tracer,
} from 'spangraph/framework';
import { classesOf, idOf, type Spot, spotOf } from './spots.js';

export interface Key {
  /** Its own, and then those of its supertypes. '' is the text that stands for any. */
  readonly ids: readonly string[];
  readonly label: string;
  /** The symbol that stands for it, so that it needs no node. */
  readonly symbol?: Spot;
  /** The constant or the class that spells it. */
  readonly home?: Spot | undefined;
  readonly isType?: boolean;
  readonly choices: Choices;
}

const ANY: Key = { ids: [''], label: '', choices: NO_CHOICES };
const MAX_TEXT = 200;
/** Words that are joined as those of `order.paid`, `cart/add` or `ORDER_PAID` are. */
const DISTINCT = /^[a-z][\w-]+([.:/][a-z][\w-]+)+$|^[a-z]{2,}([_-][a-z]+)+$/i;

/** The items of a list, also of one that a callback maps from another. */
function itemsOf(tracer: Tracer, expr: LinkedExpr, choices: Choices): Term[] {
  return tracer.traceItems(expr, choices).flatMap((term) => {
    const isMapped = term.expr.op === 'call' && /^(map|flatMap)$/.test(operand(term.expr).name);
    const callback = isMapped ? argumentOf(term.expr, 0) : undefined;
    return callback?.op === 'signature' ? tracer.traceItems(operand(callback), term.choices) : term;
  });
}

/** Where the text of an object is written, such as the name of an event object. Anything else stays as it is. */
function namesIn(tracer: Tracer, term: Term, fields: readonly string[]): Term[] {
  const { expr, choices } = term;
  if (expr.op !== 'shape' && expr.op !== 'intersection' && !isCall(expr)) return [term];
  const written = fields.map((field) => tracer.traceField(expr, field, choices).filter((one) => one.expr !== expr));
  const first = fields.length > 0 && expr.op === 'construct' ? argumentOf(expr, 0) : undefined;
  return written.find((terms) => terms.length > 0) ?? (first ? tracer.trace(first, choices) : [term]);
}

/** A template such as `room:${id}` is no key, and tracing its parts would read every file that handles an id. */
function isBuiltAtRunTime(tracer: Tracer, expr: LinkedExpr): boolean {
  const isConstant = (part: LinkedExpr) => tracer.valueOf(part).kind === 'literal';
  return expr.op === 'concat' && !expr.args.slice(1).every(isConstant);
}

function textKeys(tracer: Tracer, expr: LinkedExpr, bus: Bus): Key[] {
  if (expr.op === 'literal' && expr.name === '') return [ANY];
  const terms = itemsOf(tracer, expr, NO_CHOICES).flatMap((term) => namesIn(tracer, term, bus.fields ?? []));
  return terms
    .filter((term) => !isBuiltAtRunTime(tracer, term.expr))
    .flatMap((term): Key[] => {
      const { variable, choices } = term;
      const constant = hasSymbol(variable) ? variable : undefined;
      const home = constant && spotOf(constant);
      const texts = tracer
        .textsOf([term], choices)
        .filter(({ text }) => /\p{L}/u.test(text) && !text.includes(HOLE) && text.length <= MAX_TEXT);
      if (texts.length > 0) {
        const kept = texts.filter(({ text }) => !bus.needsDistinctText || DISTINCT.test(text));
        return kept.map(({ text, choices }) => ({ ids: [`"${text}`], label: text, home, choices }));
      }
      // A member of an enum is a key by itself, whatever value it has.
      const isEnumMember =
        constant &&
        tracer.context
          .symbolsIn(constant.file.path)
          .some(({ slot, kind }) => slot === constant.slot && /^(enum_member|constant)$/.test(kind));
      return home && isEnumMember && !bus.needsDistinctText
        ? [{ ids: [idOf(home)], label: constant.name, home, choices }]
        : [];
    });
}

function typeKeys(tracer: Tracer, expr: LinkedExpr): Key[] {
  const keysAt = ({ expr, choices }: Term) =>
    classesOf(tracer, tracer.valueOf(expr)).flatMap((lineage): Key | [] => {
      const [own] = lineage;
      return own
        ? { ids: lineage.map(({ members }) => members), label: own.name, home: spotOf(own), isType: true, choices }
        : [];
    });
  const traced = itemsOf(tracer, expr, NO_CHOICES).flatMap(keysAt);
  return traced.length > 0 ? traced : keysAt({ expr, choices: NO_CHOICES });
}

function symbolKeys(tracer: Tracer, expr: LinkedExpr): Key[] {
  // A parameter is no symbol, but the variables that are passed for it are.
  const named =
    expr.op === 'argument'
      ? tracer.trace(expr)
      : [{ variable: declarationOf(tracer.valueOf(expr)), choices: NO_CHOICES }];
  return named.flatMap(({ variable, choices }) => {
    if (!hasSymbol(variable) || variable.form !== 'variable') return [];
    return { ids: [idOf(variable)], label: variable.name, symbol: spotOf(variable), choices };
  });
}

export function keysOf(tracer: Tracer, { kind, text, type, symbol }: Found<KeyFinding>, bus: Bus): Key[] {
  const texts = text ? textKeys(tracer, text, bus) : [];
  if (texts.length > 0) return texts;
  // A job whose name is not known still reaches the workers that take all of its queue.
  if (bus.namedBy && kind === 'sends') return [ANY];
  return type ? typeKeys(tracer, type) : symbol ? symbolKeys(tracer, symbol) : [];
}
