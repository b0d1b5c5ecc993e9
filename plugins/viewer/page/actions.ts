/** What the keys do. */
import type { Item } from '../model/items.js';
import type { Canvas } from './canvas.js';
import { byId } from './dom.js';
import type { Binding } from './keyboard.js';
import type { Store } from './state.js';

const ZOOM_STEP = 1.25;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface Shown {
  selected(): Item | undefined;
  /** The level above what is in view. */
  above(): Item | undefined;
  toggleTheme(): void;
}

export function bindingsOf(store: Store, canvas: Canvas, shown: Shown): Binding[] {
  const withSelected = (action: (item: Item) => void) => () => {
    const item = shown.selected();
    if (item) action(item);
  };
  const withCode = (action: (item: Item) => void) => withSelected((item) => item.level !== 'community' && action(item));

  function goUp(): void {
    const above = shown.above();
    if (above) store.open(above);
    else store.home();
  }

  function cancel(): void {
    const filters = byId<HTMLDetailsElement>('filters');
    if (filters.open) filters.open = false;
    else if (store.pathStart) store.startPath(undefined);
    else if (store.state.selected) store.select(undefined);
    else if (store.state.highlight) store.clearHighlight();
  }

  function move(key: string): void {
    const next = canvas.step(...(ARROWS[key] as [number, number]));
    // Enter should now open the node, not press the button that was last used.
    (document.activeElement as HTMLElement | null)?.blur();
    if (next) store.adjust({ selected: next.id, via: [], full: [] });
  }

  const toggleColour = () => store.adjust({ colour: store.state.colour === 'kind' ? 'community' : 'kind' });
  const zoom = (key: string) => canvas.zoomBy(key === '-' ? 1 / ZOOM_STEP : ZOOM_STEP);
  return [
    { keys: ['/'], meaning: 'Search', run: () => byId('search').focus() },
    { keys: Object.keys(ARROWS), label: '← ↑ → ↓', meaning: 'Move between nodes', run: move },
    { keys: ['Enter'], meaning: 'Open the selected node', run: withSelected((item) => store.pick(item)) },
    { keys: ['Backspace'], meaning: 'Go up a level', run: goUp },
    { keys: ['e'], meaning: 'Expand or collapse it', run: withSelected((item) => store.toggleExpanded(item)) },
    { keys: ['i'], meaning: 'Show its impact', run: withCode((item) => store.showImpact(item)) },
    { keys: ['p'], meaning: 'Start a path from it', run: withCode((item) => store.startPath(item)) },
    { keys: ['w'], meaning: 'Show the flow through it', run: withCode(({ id }) => store.showFlow(id)) },
    { keys: ['Escape'], meaning: 'Clear the selection, then the highlight', run: cancel },
    { keys: ['c'], meaning: 'Colour by kind or community', run: toggleColour },
    { keys: ['t'], meaning: 'Light or dark', run: shown.toggleTheme },
    { keys: ['f'], meaning: 'Fit to the window', run: () => canvas.fit() },
    { keys: ['+', '=', '-'], label: '+ -', meaning: 'Zoom', run: zoom },
  ];
}
