/** A flow as text and as JSON, and what each costs. */
import { counted } from 'spangraph/plugin';
import { type Answer, type GraphSymbol, onlyJson, onlyText, section } from 'spangraph/tool';
import { indentOf } from './branches.js';
import type { Page, Prices, Shown } from './layout.js';
import type { Link } from './links.js';
import type { Mention } from './mentions.js';
import type { Sources } from './sources.js';

/** A longer line is cut. */
const MAX_LINE = 180;
export const MARKS = { EXTRACTED: '', INFERRED: '~', AMBIGUOUS: '?' };
/** Steps go before the lists around them if the answer must be cut after all. */
const WEIGHT = 100;
/** In characters, what is written around the name or text of each. */
const TEXT_OVERHEAD = { step: 24, line: 7, mention: 8 };
const JSON_OVERHEAD = { step: 28, excerpt: 54, mention: 32 };

export function textOfLine(sources: Sources, symbol: GraphSymbol, line: number): string {
  const source = sources.of(symbol);
  const text = sources.lineOf(symbol, line).trimEnd();
  if (source?.file.category === 'code' && text.length <= MAX_LINE) return text;
  return text.slice(0, Math.min(indentOf(text), MAX_LINE / 4)) + (source?.shown(line) ?? '');
}

function heading({ isFile, qualifiedName, place, kind, file }: GraphSymbol): string {
  // What a link pass added, such as a route or a table, is known by its kind.
  const isPlain = file.category || qualifiedName.startsWith(`${kind} `);
  return isFile ? place : `${isPlain ? '' : `${kind} `}${qualifiedName}  ${place}`;
}

export function textPrices(sources: Sources): Prices {
  return {
    step: (symbol) => heading(symbol).length + TEXT_OVERHEAD.step,
    line(symbol, line) {
      const text = textOfLine(sources, symbol, line);
      const shared = Math.min(indentOf(text), indentOf(sources.lineOf(symbol, symbol.line)));
      return text ? text.length - shared + TEXT_OVERHEAD.line : 0;
    },
    excerpt: () => 0,
    mention: ({ file, text }) => file.length + text.length + TEXT_OVERHEAD.mention,
  };
}

function callersNote({ otherCallers, arrival, step: { symbol } }: Shown): string {
  if (otherCallers) return `  (+${counted(otherCallers, symbol.is('callable', 'entry') ? 'caller' : 'user')})`;
  if (otherCallers !== 0 || arrival) return '';
  return symbol.is('callable') ? '  (no known caller)' : symbol.kind === 'event' ? '  (no known sender)' : '';
}

export function textOf({ steps, mentions }: Page, sources: Sources): Answer {
  const numbers = new Map(steps.map(({ step }, index) => [step.symbol.key, index + 1]));
  const arrows = (links: readonly Link[]) => {
    const targets = links.map(({ to, confidence }) => `#${numbers.get(to.key)}${MARKS[confidence]}`);
    return targets.length > 0 ? `  → ${targets.join(' ')}` : '';
  };
  const renderStep = (shown: Shown) => {
    const { step, onward, lines } = shown;
    const { symbol } = step;
    const rows = lines.map((line) => ({ line, text: textOfLine(sources, symbol, line) })).filter(({ text }) => text);
    const indent = Math.min(...rows.map(({ text }) => indentOf(text)));
    const unwritten = onward.filter((link) => !link.lines.some((line) => lines.includes(line)));
    const body = rows.map(
      ({ line, text }) =>
        `  ${line} ${text.slice(indent)}${arrows(onward.filter((link) => link.lines.includes(line)))}`,
    );
    return [`#${numbers.get(symbol.key)} ${heading(symbol)}${callersNote(shown)}${arrows(unwritten)}`, ...body].join(
      '\n',
    );
  };
  const renderMention = (one: Mention) => {
    const isNewFile = mentions[mentions.indexOf(one) - 1]?.file !== one.file;
    return `${isNewFile ? one.file : '  '}:${one.line}  ${one.text}`;
  };
  return {
    steps: onlyText(section(steps, renderStep, { weight: WEIGHT })),
    written_text: onlyText(section(mentions, renderMention, { title: 'also written', weight: WEIGHT })),
  };
}

function stepJson(symbol: GraphSymbol, arrival?: Link, more?: object): object {
  const { id, path: file, line } = symbol;
  const confidence = arrival?.confidence === 'EXTRACTED' ? undefined : arrival?.confidence;
  return { id, relation: arrival?.relation ?? 'start', file, line, confidence, ...more };
}

export function jsonPrices(sources: Sources): Prices {
  return {
    step: (symbol) => JSON.stringify(stepJson(symbol)).length + JSON_OVERHEAD.step,
    line: (symbol, line) => JSON.stringify(textOfLine(sources, symbol, line)).length,
    excerpt: ({ path }) => path.length + JSON_OVERHEAD.excerpt,
    mention: ({ file, text }) => file.length + JSON.stringify(text).length + JSON_OVERHEAD.mention,
  };
}

/** Each run of neighbouring lines. */
function excerptsOf({ step: { symbol }, lines }: Shown, sources: Sources): object[] {
  const starts = lines.filter((line) => !lines.includes(line - 1));
  return starts.map((start) => {
    const run = lines.filter((line, at) => line - start === at - lines.indexOf(start));
    const text = run.map((line) => textOfLine(sources, symbol, line)).join('\n');
    return { file: symbol.path, start_line: start, end_line: run.at(-1), text };
  });
}

export function jsonOf({ steps, mentions }: Page, sources: Sources): Answer {
  const positions = new Map(steps.map(({ step }, index) => [step.symbol.key, index]));
  const flow = steps.map(({ step, arrival, otherCallers }) =>
    stepJson(step.symbol, arrival, {
      from: arrival && positions.get(arrival.from.key),
      more: otherCallers || undefined,
    }),
  );
  const list = (items: readonly object[]) => onlyJson(section(items, String, { weight: WEIGHT }));
  return {
    flow: list(flow),
    source: list(steps.flatMap((shown) => excerptsOf(shown, sources))),
    written: list(mentions.map(({ file, line, text }) => ({ file, line, text }))),
  };
}
