/** Joins the parts of the page: whenever the state or the code changes, it asks for what is new and shows it. */
import type { Summary } from '../model/answers.js';
import type { Item } from '../model/items.js';
import { API_DEFAULTS, writeQuery } from '../model/query.js';
import type { Scene } from '../model/scene.js';
import { bindingsOf } from './actions.js';
import { NotReady, openBackend, Turns } from './backend.js';
import { Canvas } from './canvas.js';
import { attachFilters, showBanner, showLegend, showStatus, showToolbar, showTrail } from './controls.js';
import { byId, messageOf } from './dom.js';
import { attachFlow, showFlow } from './flow.js';
import { attachKeys } from './keyboard.js';
import { Panel } from './panel.js';
import { attachSearch } from './search.js';
import { Store } from './state.js';

const RETRY_MS = 1500;

const ask = openBackend(() => void render());
const store = new Store(() => void render(), showFailure);
const canvas = new Canvas(byId('canvas'), store);
const panel = new Panel(byId('panel'), store);
const updateFilters = attachFilters(store);
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const turns = new Turns();

let shown: { request: string; scene: Scene; drawnEdges: number } | undefined;
let selected: Item | undefined;
let look = '';

function startOver(): void {
  location.hash = '';
  location.reload();
}

function showFailure(error: unknown): void {
  const isTemporary = error instanceof NotReady;
  showBanner(messageOf(error), ...(isTemporary ? [] : [['Start over', startOver] as const]));
  if (isTemporary) setTimeout(render, RETRY_MS);
}

function isDark(): boolean {
  return store.state.theme ? store.state.theme === 'dark' : systemIsDark.matches;
}

function applyLook(): void {
  const theme = isDark() ? 'dark' : 'light';
  if (look === theme + store.state.colour) return;
  look = theme + store.state.colour;
  document.documentElement.dataset.theme = theme;
  canvas.restyle(store.state.colour);
}

function toggleTheme(): void {
  store.adjust({ theme: isDark() ? 'light' : 'dark' });
}

function showHighlight({ highlight, nodes }: Scene): void {
  const { pathStart, state } = store;
  const asFlow = ['As a flow', () => store.showFlow(state.symbol, state.to)] as const;
  const clear = ['Clear', () => store.clearHighlight()] as const;
  if (pathStart)
    showBanner(`Path from ${pathStart.label}: click or search for its end`, [
      'Cancel',
      () => store.startPath(undefined),
    ]);
  else if (highlight) showBanner(highlight, ...(state.to ? [asFlow, clear] : [clear]));
  else showBanner(nodes.length === 0 ? 'Nothing to draw here; the filters may hide it.' : '');
}

/** In columns, the source of a node opens where it uses the nodes beside it. */
function usedInPicture(id: string): string[] {
  const { nodes = [], edges = [] } = shown?.scene ?? {};
  const columnOf = (one: string) => nodes.find((node) => node.id === one)?.column ?? Number.NaN;
  if (id === store.state.symbol && store.state.view !== 'path') return [];
  const beside = edges.filter(({ source, target }) => source === id && Math.abs(columnOf(target) - columnOf(id)) === 1);
  return beside.map(({ target }) => target);
}

async function updateDetails(isLatest: () => boolean): Promise<void> {
  const { selected: id, via, full, hide, possible, code, tests } = store.state;
  const about = writeQuery({ ...API_DEFAULTS, hide, possible, code });
  about.set('id', id);
  about.set('tests', tests || shown?.scene.hidesTests === false ? '1' : '0');
  for (const one of via.length > 0 ? via : usedInPicture(id)) about.append('via', one);
  for (const one of full) about.append('full', one);
  const details = await ask('details', about).catch(messageOf);
  if (!isLatest()) return;
  if (typeof details === 'string') return panel.showError(details);
  selected = details.item;
  panel.showDetails(details);
}

async function updatePicture(summary: Summary, isLatest: () => boolean): Promise<void> {
  const parameters = writeQuery(store.state);
  parameters.set('code', store.state.code ? '1' : '0');
  const request = String(parameters);
  const scene = await ask('scene', parameters);
  if (!isLatest()) return;
  if (shown?.scene !== scene) shown = { request, scene, drawnEdges: canvas.show(scene, shown?.request === request) };
  showTrail(store, scene.trail, summary);
  showToolbar(store, scene.trail);
  showStatus(store, scene, shown.drawnEdges);
  showLegend(store, scene);
  showHighlight(scene);
  canvas.select(store.state.selected);
  selected = scene.nodes.find(({ id }) => id === store.state.selected);
  if (!store.state.selected) panel.showScene(scene, summary);
}

async function updateFlow(summary: Summary, isLatest: () => boolean): Promise<void> {
  const { question: q, to } = store.state;
  const [entries, chart] = await Promise.all([
    ask('entries'),
    q ? ask('flow', new URLSearchParams({ q, to })) : undefined,
  ]);
  if (!isLatest()) return;
  shown = undefined;
  selected = undefined;
  showTrail(store, [], summary);
  showToolbar(store, []);
  showBanner('');
  showFlow(store, chart);
  if (!store.state.selected) panel.showEntries(entries);
}

async function update(isLatest: () => boolean): Promise<void> {
  const isFlow = store.state.view === 'flow';
  if (!shown && !isFlow) showBanner('Reading the graph…');
  document.body.dataset.view = isFlow ? 'flow' : 'picture';
  const summary = await ask('summary');
  updateFilters(summary);
  await (isFlow ? updateFlow : updatePicture)(summary, isLatest);
  if (store.state.selected && isLatest()) await updateDetails(isLatest);
}

async function render(): Promise<void> {
  const isLatest = turns.take();
  applyLook();
  document.body.ariaBusy = 'true';
  await update(isLatest).catch((error: unknown) => isLatest() && showFailure(error));
  if (isLatest()) document.body.ariaBusy = 'false';
}

attachSearch(ask, store);
attachFlow(store);
attachKeys(
  bindingsOf(store, canvas, { selected: () => selected, above: () => shown?.scene.trail.at(-2), toggleTheme }),
);
byId('theme').addEventListener('click', toggleTheme);
byId('fit').addEventListener('click', () => canvas.fit());
systemIsDark.addEventListener('change', applyLook);
applyLook();
store.load();
