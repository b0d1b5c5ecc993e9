/** Cuts an answer to its budget, and renders it as text or JSON. */
import { GraphSymbol } from '../graph/symbol.js';
import { UsageError } from '../util/errors.js';
import { type Answer, Image, type Labels, Line, OnlyIn, Section } from './answer.js';
import type { CountTokens } from './tokens.js';

const SEPARATOR = ' · ';
const CONTROLS = /[^\P{Cc}\n\t]/gu;

export interface RenderOptions {
  readonly asJson: boolean;
  readonly budget: number;
  readonly labels: Labels;
  readonly count: CountTokens;
}

/** The prefix of a section that is shown so far. */
class Shown {
  readonly pieces: string[] = [];
  cost = 0;
  isFull = false;

  constructor(
    readonly section: Section,
    private readonly options: RenderOptions,
  ) {}

  get total(): number {
    return Math.max(this.section.options.total ?? 0, this.section.items.length);
  }

  get load(): number {
    return this.cost / (this.section.options.weight ?? 1);
  }

  /** The next item with what joins it to the last, or undefined if all are shown. */
  next(): string | undefined {
    const { items, render, options } = this.section;
    const position = this.pieces.length;
    if (position >= items.length) return undefined;
    const item = items[position];
    if (this.options.asJson)
      return (position > 0 ? ',' : '') + JSON.stringify(options.json ? options.json(item) : item);
    const text = render(item, this.options.labels);
    const group = options.group?.(item);
    const continues =
      position > 0 && (options.isInline || (group !== undefined && group === options.group?.(items[position - 1])));
    if (continues) return SEPARATOR + text;
    const start = options.isInline ? '' : options.title ? '\n  ' : '\n';
    return start + (group ? `${group}  ` : '') + text;
  }

  text(): string {
    const { title = '', isInline, more, noun, empty = '' } = this.section.options;
    if (this.total === 0) return empty;
    const body = this.pieces.join('');
    const ownCut = this.pieces.length === this.section.items.length && more;
    const how = typeof more === 'function' ? more(this.pieces.length) : ownCut || 'raise budget for the rest';
    const cut =
      this.pieces.length < this.total
        ? `(${this.pieces.length} of ${this.total} ${noun ? `${noun} ` : ''}shown; ${how})`
        : '';
    if (isInline) return [title, body, cut].filter(Boolean).join(title && body ? '  ' : ' ');
    return title ? [title, cut].filter(Boolean).join(' ') + body : [body.slice(1), cut].filter(Boolean).join('\n');
  }
}

function fieldsOf(answer: Answer, options: RenderOptions): [string, unknown][] {
  return Object.entries(answer).flatMap(([name, given]): [string, unknown][] => {
    if (given instanceof OnlyIn && (given.form === 'json') !== options.asJson) return [];
    const field = given instanceof OnlyIn ? given.field : given;
    if (field === undefined || field instanceof Image) return [];
    return [[name, field instanceof Section ? new Shown(field, options) : field]];
  });
}

function textOf(field: unknown, labels: Labels): string {
  if (field instanceof Shown) return field.text();
  if (field instanceof Line) return typeof field.text === 'string' ? field.text : field.text(labels);
  return field instanceof GraphSymbol ? labels.placed(field) : '';
}

function jsonOf(fields: readonly [string, unknown][], labels: Labels): string {
  const truncated: Record<string, unknown> = {};
  const members = fields.flatMap(([name, field]) => {
    let json: string;
    if (field instanceof Shown) {
      if (field.pieces.length < field.total) truncated[name] = { shown: field.pieces.length, total: field.total };
      json = `[${field.pieces.join('')}]`;
    } else {
      const value = field instanceof Line ? (field.json ?? (textOf(field, labels) || undefined)) : field;
      if (value === undefined) return [];
      json = JSON.stringify(value);
    }
    return `${JSON.stringify(name)}:${json}`;
  });
  if (Object.keys(truncated).length > 0) members.push(`"truncated":${JSON.stringify(truncated)}`);
  return `{${members.join(',')}}`;
}

/** Adds items one at a time, each to the section that has used the least of its share, until nothing more fits. */
function fill(sections: readonly Shown[], room: number, count: CountTokens): void {
  let left = room;
  for (let open = sections; open.length > 0; open = open.filter(({ isFull }) => !isFull)) {
    const shown = open.reduce((least, one) => (one.load < least.load ? one : least));
    const piece = shown.next();
    const cost = piece === undefined ? Number.POSITIVE_INFINITY : count(piece);
    shown.isFull = cost > left;
    if (shown.isFull) continue;
    shown.pieces.push(piece as string);
    shown.cost += cost;
    left -= cost;
  }
}

export function cutText(text: string, budget: number, count: CountTokens): string {
  const notice = '… (cut; raise budget)';
  let kept = text;
  while (count(kept === text ? kept : kept + notice) > budget && kept) {
    kept = kept.slice(0, Math.min(kept.length * 0.95, budget * 8)).replace(/[\ud800-\udbff]$/, '');
  }
  return kept === text ? text : kept + notice;
}

export function render(answer: Answer, options: RenderOptions): string {
  const { asJson, budget, labels, count } = options;
  const fields = fieldsOf(answer, options);
  const sections = fields.flatMap(([, field]) => (field instanceof Shown ? field : []));
  const compose = () =>
    asJson
      ? jsonOf(fields, labels)
      : fields
          .map(([, field]) => textOf(field, labels))
          .filter(Boolean)
          .join('\n')
          .replace(CONTROLS, '');

  // A notice takes room only if its section is cut, so fill the whole budget first and then remove items to fit.
  fill(sections, budget, count);
  let text = compose();
  while (count(text) > budget) {
    let excess = count(text) - budget;
    const withItems = () => sections.filter(({ pieces }) => pieces.length > 0);
    if (withItems().length === 0) {
      if (asJson)
        throw new UsageError(
          `budget ${budget} is too small for this answer as JSON; use at least ${Math.ceil(count(text))}`,
        );
      return cutText(text, budget, count);
    }
    while (excess > 0 && withItems().length > 0) {
      const largest = withItems().reduce((most, one) => (one.load > most.load ? one : most));
      const cost = count(largest.pieces.pop() as string);
      largest.cost -= cost;
      excess -= cost;
    }
    text = compose();
  }
  return text;
}
