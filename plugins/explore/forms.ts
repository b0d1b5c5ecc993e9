/** A flow as text and as JSON, and what each costs. */
import { type GraphSymbol, onlyJson, onlyText, section } from 'spangraph/tool';
import type { Prices, Shown } from './layout.js';
import type { Link } from './links.js';
import type { Sources } from './sources.js';

/** A longer line is cut. */
const MAX_LINE = 180;
const MARKS = { EXTRACTED: '', INFERRED: '~', AMBIGUOUS: '?' };
/** Steps go before the lists around them if the answer must be cut after all. */
const WEIGHT = 100;

const indentOf = (text: string): number => text.length - text.trimStart().length;

export function textOfLine(sources: Sources, symbol: GraphSymbol, line: number): string {
  const source = sources.of(symbol);
  const text = sources.lineOf(symbol, line).trimEnd();
  if (source?.file.category === 'code' && text.length <= MAX_LINE) return text;
  return text.slice(0, Math.min(indentOf(text), MAX_LINE / 4)) + (source?.shown(line) ?? '');
}

function heading({ isFile, qualifiedName, place, kind, file }: GraphSymbol): string {
  // What a link pass added, such as a route or a table, is known by its kind.
  return isFile ? place : `${file.category ? '' : `${kind} `}${qualifiedName}  ${place}`;
}

export function textPrices(sources: Sources): Prices {
  return {
    step: (symbol) => heading(symbol).length + 12,
    line(symbol, line) {
      const text = textOfLine(sources, symbol, line);
      return text ? text.length - Math.min(indentOf(text), indentOf(sources.lineOf(symbol, symbol.line))) + 7 : 0;
    },
    excerpt: () => 0,
  };
}

export function textOf(flow: readonly Shown[], sources: Sources) {
  const numbers = new Map(flow.map(({ step, number }) => [step.symbol.key, number]));
  const arrow = (links: readonly Link[]) =>
    links.length > 0
      ? `  → ${links.map(({ to, confidence }) => `#${numbers.get(to.key)}${MARKS[confidence]}`).join(' ')}`
      : '';
  const render = ({ step: { symbol }, number, onward, lines }: Shown) => {
    const rows = lines.map((line) => ({ line, text: textOfLine(sources, symbol, line) })).filter(({ text }) => text);
    const indent = Math.min(...rows.map(({ text }) => indentOf(text)));
    const unwritten = onward.filter((link) => !link.lines.some((line) => lines.includes(line)));
    const body = rows.map(
      ({ line, text }) => `  ${line} ${text.slice(indent)}${arrow(onward.filter((link) => link.lines.includes(line)))}`,
    );
    return [`#${number} ${heading(symbol)}${arrow(unwritten)}`, ...body].join('\n');
  };
  return onlyText(section(flow, render, { weight: WEIGHT }));
}

function stepJson({ step: { symbol }, arrival }: Pick<Shown, 'step' | 'arrival'>, from?: number): object {
  const { id, path: file, line, endLine: end_line } = symbol;
  const confidence = arrival?.confidence === 'EXTRACTED' ? undefined : arrival?.confidence;
  return { id, relation: arrival?.relation ?? 'start', file, line, end_line, from, confidence };
}

export function jsonPrices(sources: Sources): Prices {
  return {
    step: (symbol) => JSON.stringify(stepJson({ step: { symbol, worth: 0 }, arrival: undefined })).length + 16,
    line: (symbol, line) => JSON.stringify(textOfLine(sources, symbol, line)).length,
    excerpt: ({ path }) => path.length + 54,
  };
}

export function jsonOf(flow: readonly Shown[], sources: Sources) {
  const positions = new Map(flow.map(({ step }, index) => [step.symbol.key, index]));
  const excerpts = flow.flatMap(({ step: { symbol }, lines }) =>
    lines
      .filter((line) => !lines.includes(line - 1))
      .map((start) => {
        const run = lines.filter((line, at) => line - start === at - lines.indexOf(start));
        const text = run.map((line) => textOfLine(sources, symbol, line)).join('\n');
        return { file: symbol.path, start_line: start, end_line: run.at(-1), text };
      }),
  );
  const json = (shown: Shown) => stepJson(shown, shown.arrival && positions.get(shown.arrival.from.key));
  return {
    flow: onlyJson(section(flow, String, { json, weight: WEIGHT })),
    source: onlyJson(section(excerpts, String, { weight: WEIGHT })),
  };
}
