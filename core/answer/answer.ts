/** What a tool returns: data, as ranked sections. Core cuts it to the budget and renders text or JSON. */
import type { GraphSymbol } from '../graph/symbol.js';

export interface Labels {
  /** The shortest name that means just this symbol in the project. */
  name(symbol: GraphSymbol): string;
  /** `Qualified.name  path:start-end` */
  placed(symbol: GraphSymbol): string;
}

export interface SectionOptions<Item> {
  /** Printed before the items. If core cuts the list, it adds how many of the total are shown. */
  readonly title?: string;
  /** Gives an item's JSON. Without it the item itself is used; symbols and sites have a `toJSON`. */
  json?(item: Item): unknown;
  /** Neighbouring items of one group share a line, which starts with the group: a path, as a rule. */
  group?(item: Item): string | undefined;
  /** Puts all items on the title's line. */
  readonly isInline?: boolean;
  /** Its share of the budget against other sections. 1 by default. */
  readonly weight?: number;
  /** The true count, if the tool already cut the list. */
  readonly total?: number;
  /** Advice on getting the rest. A string is for the tool's own cut; a function also covers a cut by the budget. */
  readonly more?: string | ((shown: number) => string);
  /** What to call the items in the notice of a cut, if the title counts something else. */
  readonly noun?: string;
  /** Printed if there are no items. Nothing is, by default. */
  readonly empty?: string;
}

export class Section<Item = unknown> {
  constructor(
    readonly items: readonly Item[],
    readonly render: (item: Item, labels: Labels) => string,
    readonly options: SectionOptions<Item>,
  ) {}
}

/** A list, best first, of which a prefix is shown. `render` runs only for the items that may be. */
export function section<Item>(
  items: readonly Item[],
  render: (item: Item, labels: Labels) => string,
  options: SectionOptions<Item> = {},
): Section<Item> {
  return new Section(items, render, options);
}

export class Line {
  constructor(
    readonly text: string | ((labels: Labels) => string),
    readonly json: unknown,
  ) {}
}

/** Text that is always shown, unless it is empty. Its field in JSON holds `json`, or else the text. */
export function line(text: Line['text'], json?: unknown): Line {
  return new Line(text, json);
}

export class Image {
  constructor(
    readonly bytes: Uint8Array,
    readonly mimeType: string,
  ) {}
}

export class OnlyIn {
  constructor(
    readonly form: 'text' | 'json',
    readonly field: unknown,
  ) {}
}

/** For a field that text and JSON lay out differently: give one of each. */
export const onlyText = (field: unknown): OnlyIn => new OnlyIn('text', field);
export const onlyJson = (field: unknown): OnlyIn => new OnlyIn('json', field);

/**
 * Fields in the order shown. A `section` or `line` shows in both forms, a symbol as its name and place, and an `Image`
 * goes to the client beside the text. Any other value is only in the JSON and is never cut, so keep it small.
 */
export type Answer = Record<string, unknown>;
