import { type Choices, End, HOLE, type LinkedExpr, OPEN, type Traced, type Tracer } from 'spangraph/framework';
import { ANY, UNKNOWN_PART } from './table.js';

const VERB = /(?:^|[.:]|Method)(get|post|put|patch|delete|head|options|trace|connect)$/i;

/** Upper-case HTTP methods, from strings or from constants that are named for them. */
export function methodsOf(tracer: Tracer, expr: LinkedExpr | undefined, choices: Choices, fallback = ANY): Traced[] {
  const terms = expr ? tracer.traceItems(expr, choices) : [];
  if (terms.length === 0) return [{ text: fallback, choices }];
  return terms.flatMap((term) => {
    if (term.expr.op === End.Absent) return { text: fallback, choices: term.choices };
    const value = tracer.valueOf(term.expr);
    const named = VERB.exec(value.kind === 'external' ? value.path : term.expr.name)?.[1];
    const texts = named ? [{ text: named, choices: term.choices }] : tracer.textsOf([term], term.choices);
    return texts.map(({ text, choices }) => {
      if (text.includes(OPEN)) return { text: OPEN, choices };
      if (/^(all|any|\*)$/i.test(text)) return { text: ANY, choices };
      return { text: text.includes(HOLE) ? UNKNOWN_PART : text.toUpperCase() || fallback, choices };
    });
  });
}
