/** What stands around the picture: the trail, the toolbar, the banner, the status line and the legend. */
import type { Summary } from '../model/answers.js';
import { CO_CHANGES, CONTAINS } from '../model/atlas.js';
import type { Item } from '../model/items.js';
import type { View } from '../model/query.js';
import type { Scene } from '../model/scene.js';
import { button, byId, type Child, counted, dot, element, fill } from './dom.js';
import { colourOfKind } from './palette.js';
import { type State, type Store, toggled } from './state.js';

/** Past this a picture takes seconds to draw, and cannot be read. */
const MAX_DRAWN = 1920;
const LEVEL_VIEWS: readonly View[] = ['communities', 'files', 'symbols'];

const NOUNS: Readonly<Record<string, [string, string?]>> = {
  communities: ['community', 'communities'],
  files: ['file'],
  neighbours: ['neighbour'],
  impact: ['dependent'],
};

/** Whether a node is what the view is about: the symbol in the middle, or the file whose symbols are shown. */
export function isSubject({ id }: Item, { trail }: Scene, view: State['view']): boolean {
  return view !== 'path' && id === trail.at(-1)?.id;
}

/** The subject is not counted, here or in the panel. */
function countsOf(scene: Scene, view: State['view']): { shown: number; total: number } {
  const subjects = scene.nodes.filter((node) => isSubject(node, scene, view)).length;
  const inView = scene.nodes.filter(({ isOutside }) => !isOutside).length;
  return { shown: inView - subjects, total: scene.total + inView - scene.shown - subjects };
}

function segment(label: string, isPressed: boolean, action: () => void): HTMLButtonElement {
  const capitalised = label.charAt(0).toUpperCase() + label.slice(1);
  return Object.assign(button('', action, capitalised), { ariaPressed: String(isPressed) });
}

export function showTrail(store: Store, trail: readonly Item[], { title }: Summary): void {
  const steps = trail.flatMap((item) => [
    element('span', 'muted', '›'),
    button('link', () => store.open(item), item.label),
  ]);
  fill(
    byId('trail'),
    button('link', () => store.home(), title),
    ...steps,
  );
  document.title = [trail.at(-1)?.label, title, 'spangraph'].filter(Boolean).join(' · ');
}

export function showToolbar(store: Store, trail: readonly Item[]): void {
  const { view, within, colour } = store.state;
  const scope = within ? trail.at(-1)?.level : undefined;
  const views = LEVEL_VIEWS.slice(scope === undefined ? 0 : scope === 'community' ? 1 : LEVEL_VIEWS.length);
  fill(
    byId('levels'),
    ...views.map((one) => segment(one, one === view, () => store.go({ view: one, within }))),
    segment('flows', view === 'flow', () => store.showFlow('')),
  );
  const colours = (['community', 'kind'] as const).map((by) =>
    segment(by, by === colour, () => store.adjust({ colour: by })),
  );
  fill(byId('colours'), ...colours);
}

/** Builds the checkboxes, and gives a function that ticks them from the state. */
function buildFilters(store: Store, { kinds, relations }: Summary): () => void {
  const updates: (() => void)[] = [];
  const checkbox = (label: string, isChecked: () => boolean, toggle: () => void) => {
    const input = Object.assign(element('input', ''), { type: 'checkbox', onchange: toggle });
    updates.push(() => Object.assign(input, { checked: isChecked() }));
    return element('label', '', input, label);
  };
  const facet = (name: string) => (value: string) =>
    checkbox(
      value.toLowerCase(),
      () => !store.state.hide.includes(`${name}:${value}`),
      () => store.adjust({ hide: toggled(store.state.hide, `${name}:${value}`) }),
    );
  const flag = (label: string, name: 'tests' | 'possible' | 'code') =>
    checkbox(
      label,
      () => store.state[name],
      () => store.adjust({ [name]: !store.state[name] }),
    );
  const group = (title: string, ...boxes: Child[]) => element('div', '', element('h2', '', title), ...boxes);
  fill(
    byId('facets'),
    group('Kinds', ...kinds.map(facet('kind'))),
    group('Relations', ...relations.map(facet('relation'))),
    group(
      'Confidence',
      ...['EXTRACTED', 'INFERRED'].map(facet('confidence')),
      flag('ambiguous', 'possible'),
      group('Also', flag('test code', 'tests')),
      group('Only', flag('code: no documents, data or generated files', 'code')),
    ),
  );
  return () => {
    for (const update of updates) update();
  };
}

/** The checkboxes are built again only when the code has changed, so that they keep the focus. */
export function attachFilters(store: Store): (summary: Summary) => void {
  const menu = byId<HTMLDetailsElement>('filters');
  addEventListener('pointerdown', ({ target }) => {
    menu.open &&= menu.contains(target as Node);
  });
  let built: { summary: Summary; tick(): void } | undefined;
  return (summary) => {
    if (built?.summary !== summary) built = { summary, tick: buildFilters(store, summary) };
    built.tick();
  };
}

export function showBanner(text: string, ...actions: (readonly [label: string, run: () => void])[]): void {
  const banner = byId('banner');
  banner.hidden = text === '';
  fill(banner, text, ...actions.map(([label, run]) => button('link', run, label)));
}

export function showStatus(store: Store, scene: Scene, drawnEdges: number): void {
  const { totalEdges, highlighted, notes = [] } = scene;
  const { view, limit, hide } = store.state;
  const { shown, total } = countsOf(scene, view);
  const nouns = NOUNS[view] ?? ['symbol'];
  const edges = counted(totalEdges, 'edge');
  const remarks = [
    drawnEdges < totalEdges ? `${drawnEdges.toLocaleString('en')} of ${edges} (select a node for more)` : edges,
    highlighted.shown < highlighted.total &&
      LEVEL_VIEWS.includes(view as View) &&
      `${highlighted.shown} of ${highlighted.total} highlighted symbols are here`,
    scene.hidesTests && 'tests hidden',
    hide.length > 0 && counted(hide.length, 'filter'),
    ...notes,
  ];
  const more = () => store.adjust({ limit: Math.min(MAX_DRAWN, limit * 2) });
  fill(
    byId('status'),
    shown < total && `${shown.toLocaleString('en')} of `,
    counted(total, ...nouns),
    shown < total && limit < MAX_DRAWN && button('link', more, 'Show more'),
    ...remarks.map((remark) => remark && ` · ${remark}`),
  );
}

export function showLegend(store: Store, { nodes, edges }: Scene): void {
  const entry = (sample: Child, label: string) => element('span', '', sample, label);
  const kinds = store.state.colour === 'kind' ? [...new Set(nodes.map(({ kind }) => kind))].sort() : [];
  const uses = edges.filter(({ relation }) => relation !== CO_CHANGES && relation !== CONTAINS);
  const has = (name: string) => edges.some(({ relation }) => relation === name);
  fill(
    byId('legend'),
    ...kinds.map((kind) => entry(dot(colourOfKind(kind)), kind)),
    uses.length > 0 && entry(element('span', 'stroke'), 'uses'),
    uses.some(({ confidence }) => confidence !== 'EXTRACTED') && entry(element('span', 'stroke inferred'), 'inferred'),
    has(CONTAINS) && entry(element('span', 'stroke nesting'), 'contains'),
    has(CO_CHANGES) && entry(element('span', 'stroke history'), 'changes with'),
  );
}
