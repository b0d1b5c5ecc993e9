/** Nests a file's symbols by their spans, and gives each its id and slot. */
import { FILE_SLOT, SymbolFlag } from '../facts/facts.js';
import { groupBy } from '../util/collections.js';
import { hashText } from '../util/hash.js';
import type { SymbolDraft } from './drafts.js';

export const CALLABLE_KINDS: ReadonlySet<string> = new Set(['function', 'method', 'constructor', 'test']);
const MAX_NAME = 256;
/** Ids grow with nesting, so beyond this length a symbol is no longer qualified by its parents. */
const MAX_QUALIFIER = 1000;

export interface OutlineEntry {
  readonly draft: SymbolDraft;
  /** Its position in `Outline.entries`. */
  readonly index: number;
  readonly parent: OutlineEntry | undefined;
  readonly name: string;
  readonly flags: number;
  /** The nearest test among itself and its parents. */
  test: OutlineEntry | undefined;
  localId: string;
  slot: number;
}

export function cleanLabel(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ').slice(0, MAX_NAME);
}

function inheritedFlags(draft: SymbolDraft, parent: OutlineEntry | undefined, isTestFile: boolean): number {
  let flags = draft.flags | ((parent?.flags ?? 0) & (SymbolFlag.Test | SymbolFlag.Local));
  if (isTestFile || draft.kind === 'test') flags |= SymbolFlag.Test;
  if (parent && CALLABLE_KINDS.has(parent.draft.kind) && !draft.owner) flags |= SymbolFlag.Local;
  return flags;
}

function qualifiedName({ draft, parent, name }: OutlineEntry): string {
  // A field that a constructor assigns belongs to the type, not to the constructor.
  let outer = parent;
  while (outer?.draft.isTransparent) outer = outer.parent;
  if (draft.owner)
    while (outer && (CALLABLE_KINDS.has(outer.draft.kind) || outer.name === draft.owner)) outer = outer.parent;
  const qualifier = outer && outer.localId.length < MAX_QUALIFIER ? `${outer.localId}.` : '';
  return qualifier + (draft.owner ? `${cleanLabel(draft.owner)}.` : '') + name;
}

export class Outline {
  /** In source order, parents first. */
  readonly entries: OutlineEntry[] = [];
  private readonly byDraft = new Map<SymbolDraft, OutlineEntry>();

  constructor(drafts: readonly SymbolDraft[], isTestFile: boolean) {
    const levels: OutlineEntry[][] = [];
    const open: OutlineEntry[] = [];
    for (const draft of drafts.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
      // Symbols with one span, as in `int a, b;`, are siblings.
      const encloses = ({ start, end }: SymbolDraft) => draft.end <= end && (start < draft.start || draft.end < end);
      while (open.length > 0 && !encloses((open.at(-1) as OutlineEntry).draft)) open.pop();
      const parent = open.at(-1);
      const flags = inheritedFlags(draft, parent, isTestFile);
      const name = cleanLabel(draft.name);
      const index = this.entries.length;
      const entry: OutlineEntry = { draft, index, parent, name, flags, test: parent?.test, localId: '', slot: 0 };
      if (draft.kind === 'test') entry.test = entry;
      const level = open.reduce((count, outer) => count + Number(!outer.draft.isTransparent), 0);
      if (levels.length === level) levels.push([]);
      levels[level]?.push(entry);
      open.push(entry);
      this.entries.push(entry);
      this.byDraft.set(draft, entry);
    }
    this.assignIds(levels);
  }

  of(draft: SymbolDraft | undefined): OutlineEntry | undefined {
    return draft && this.byDraft.get(draft);
  }

  /** The innermost symbol around an offset. */
  at(offset: number): OutlineEntry | undefined {
    let low = -1;
    let high = this.entries.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.entries[middle] as OutlineEntry).draft.start <= offset) low = middle;
      else high = middle;
    }
    let entry = low < 0 ? undefined : this.entries[low];
    while (entry && entry.draft.end <= offset) entry = entry.parent;
    return entry;
  }

  /** Calls `visit` for consecutive stretches of the text, each with the innermost symbol around it. */
  forEachStretch(length: number, visit: (start: number, end: number, owner: OutlineEntry | undefined) => void): void {
    let at = 0;
    let owner: OutlineEntry | undefined;
    const advance = (to: number) => {
      if (to > at) visit(at, Math.min(to, length), owner);
      at = Math.max(at, to);
    };
    for (const entry of [...this.entries, undefined]) {
      for (; owner && owner !== entry?.parent; owner = owner.parent) advance(owner.draft.end);
      advance(entry?.draft.start ?? length);
      owner = entry;
    }
  }

  private assignIds(levels: readonly OutlineEntry[][]): void {
    const ids = new Map<string, number>();
    const slots = new Set([FILE_SLOT]);
    for (const level of levels) {
      for (const [name, twins] of groupBy(level, qualifiedName)) {
        for (const entry of twins) {
          const id = twins.length > 1 ? name + cleanLabel(entry.draft.overload) : name;
          const count = (ids.get(id) ?? 0) + 1;
          ids.set(id, count);
          entry.localId = count > 1 ? `${id}~${count}` : id;
          entry.slot = hashText(entry.localId) >>> 2;
          while (slots.has(entry.slot)) entry.slot++;
          slots.add(entry.slot);
        }
      }
    }
  }
}
