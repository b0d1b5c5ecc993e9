/** All that the page shows follows from its URL, so a view can be bookmarked, shared, and left with Back. */
import type { Item } from '../model/items.js';
import { API_DEFAULTS, type Query, readQuery, writeQuery } from '../model/query.js';

/** About as many labels as a window holds legibly. */
export const HOME: Query = { ...API_DEFAULTS, view: 'communities', code: true, limit: 30 };

export interface State extends Omit<Query, 'view'> {
  readonly view: Query['view'] | 'flow';
  /** What a flow answers. With `to`, it is the id at which a path starts. */
  readonly question: string;
  readonly selected: string;
  /** The source of the selected node opens where it uses these. */
  readonly via: readonly string[];
  /** The parts of its details that are shown in full. */
  readonly full: readonly string[];
  readonly colour: 'community' | 'kind';
  /** '' follows the system. */
  readonly theme: string;
}

const UNSELECTED = { selected: '', via: [], full: [] } as const;
const DEFAULTS: State = { ...HOME, ...UNSELECTED, question: '', colour: 'community', theme: '' };
/** What belongs to one view, and is dropped on the way to another. */
const FRESH = { ...UNSELECTED, within: '', question: '', expand: [], limit: HOME.limit } as const;

function read(): State {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const text = (name: string) => parameters.get(name) ?? '';
  const isFlow = text('view') === 'flow';
  if (isFlow) parameters.delete('view');
  return {
    ...readQuery(parameters, HOME),
    ...(isFlow && { view: 'flow' }),
    question: text('question'),
    selected: text('selected'),
    via: parameters.getAll('via'),
    full: parameters.getAll('full'),
    colour: text('colour') === 'kind' ? 'kind' : 'community',
    theme: text('theme'),
  };
}

export class Store {
  state = DEFAULTS;
  /** The start of a path whose end is yet to be picked. */
  pathStart: Item | undefined;

  constructor(
    private readonly onChange: () => void,
    private readonly onError: (error: unknown) => void,
  ) {
    // The theme is the reader's, and belongs to no view.
    addEventListener('popstate', () => this.load({ theme: this.state.theme }));
  }

  load(kept: Partial<State> = {}): void {
    try {
      this.adjust({ ...read(), ...kept });
    } catch (error) {
      this.onError(error);
    }
  }

  /** Changes how this view looks. */
  adjust(changes: Partial<State>): void {
    this.write(changes, 'replaceState');
  }

  /** Goes to another view. A highlight comes along, so that it can be seen at every level. */
  go(changes: Partial<State>): void {
    const subject = this.state.highlight ? {} : { symbol: '', to: '' };
    this.write({ ...FRESH, ...subject, ...changes }, 'pushState');
  }

  home(): void {
    this.go({ view: HOME.view });
  }

  open({ id, level }: Item): void {
    if (level === 'symbol') this.go({ view: 'neighbours', symbol: id, selected: id, highlight: '', to: '' });
    else this.go({ view: level === 'file' ? 'symbols' : 'files', within: id });
  }

  select(item: Item | undefined, via: readonly string[] = []): void {
    const from = this.pathStart;
    if (from && item && item.level !== 'community' && item.id !== from.id) {
      this.pathStart = undefined;
      this.go({ view: 'path', highlight: 'path', symbol: from.id, to: item.id });
    } else this.adjust({ selected: item?.id ?? '', via, full: [] });
  }

  /** Ends a path that was started, or else opens the item. */
  pick(item: Item): void {
    if (this.pathStart && item.level !== 'community') this.select(item);
    else this.open(item);
  }

  toggleExpanded({ id }: Item): void {
    this.write({ expand: toggled(this.state.expand, id) }, 'pushState');
  }

  showImpact({ id }: Item): void {
    this.go({ view: 'impact', highlight: 'impact', symbol: id, to: '', selected: id });
  }

  showFlow(question: string, to = ''): void {
    this.pathStart = undefined;
    this.go({ view: 'flow', question, to, symbol: '', highlight: '' });
  }

  showInFull(part: string): void {
    this.adjust({ full: [...this.state.full, part] });
  }

  startPath(from: Item | undefined): void {
    this.pathStart = from;
    this.onChange();
  }

  clearHighlight(): void {
    const { view } = this.state;
    if (view === 'impact' || view === 'path') this.go({ view: 'neighbours', highlight: '', to: '' });
    else this.adjust({ highlight: '', to: '', ...(view !== 'neighbours' && { symbol: '' }) });
  }

  private write(changes: Partial<State>, method: 'pushState' | 'replaceState'): void {
    this.state = { ...this.state, ...changes };
    history[method](null, '', `#${writeQuery(this.state, DEFAULTS)}`);
    this.onChange();
  }
}

export function toggled(values: readonly string[], value: string): string[] {
  return values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
}
