/** The flow view: a row for each step, with its lane on the left and its lines on the right. */
import type { ChartStep, FlowChart } from 'spangraph/tool';
import { button, byId, type Child, element, fill } from './dom.js';
import { tail } from './labels.js';
import { hueAt } from './palette.js';
import { sourceBox } from './source.js';
import type { Store } from './state.js';

const INVITATION = 'Ask what happens when…, name a symbol, or pick a route, a page or a job from the list.';

function withLanes<Made extends HTMLElement>(made: Made, lanes: Record<string, number>): Made {
  for (const [name, lane] of Object.entries(lanes)) made.style.setProperty(`--${name}`, String(lane));
  return made;
}

function headingOf({ lanes }: FlowChart): HTMLElement {
  const names = lanes.map((lane, index) => {
    const name = Object.assign(element('span', 'lane', tail(lane, 2).replace('/', '/\u200b')), { title: lane });
    name.style.borderColor = hueAt(index);
    return name;
  });
  return element('div', 'step lanes', element('div', 'track', ...names));
}

function trackOf({ steps }: FlowChart, { lane, arrival }: ChartStep): HTMLElement {
  const stop = withLanes(element('span', 'stop'), { lane });
  stop.style.background = hueAt(lane);
  const from = steps[arrival?.from ?? -1]?.lane;
  if (from === undefined) return element('div', 'track', stop);
  const direction = from === lane ? 'same' : from < lane ? 'right' : 'left';
  const arrow = element('span', `arrow ${direction}${arrival?.isInferred ? ' inferred' : ''}`);
  return element('div', 'track', withLanes(arrow, { lane: Math.min(from, lane), span: Math.abs(from - lane) }), stop);
}

/** Says which step leads here, where that is not the one just above. */
function arrivalOf({ steps }: FlowChart, { arrival }: ChartStep, position: number): Child {
  if (!arrival) return false;
  const from = arrival.from === position - 1 ? '' : `${steps[arrival.from]?.label} `;
  return element('span', 'muted', `${from}${arrival.relation} `);
}

function rowOf(chart: FlowChart, step: ChartStep, position: number, store: Store): HTMLElement {
  const via = chart.steps.filter(({ arrival }) => arrival?.from === position).map(({ id }) => id);
  const name = button('link name', () => store.adjust({ selected: step.id, via, full: [] }), step.label);
  name.ariaPressed = String(step.id === store.state.selected);
  const place = step.file && element('span', 'muted place', `${step.file}:${step.line}`);
  const title = element('div', 'title', arrivalOf(chart, step, position), name, place);
  const body = element('div', 'body', title, step.lines.length > 0 && sourceBox(step.lines));
  return element('div', step.arrival || position === 0 ? 'step' : 'step fresh', trackOf(chart, step), body);
}

export function attachFlow(store: Store): void {
  byId('flow-form').addEventListener('submit', (event) => {
    event.preventDefault();
    store.showFlow(byId<HTMLInputElement>('question').value.trim());
  });
}

/** `chart` is undefined before anything was asked. */
export function showFlow(store: Store, chart: FlowChart | undefined): void {
  const question = byId<HTMLInputElement>('question');
  if (document.activeElement !== question) question.value = store.state.to ? '' : store.state.question;
  const note = chart ? chart.note : INVITATION;
  const rows = chart?.steps.map((step, position) => rowOf(chart, step, position, store)) ?? [];
  const steps = withLanes(byId('steps'), { lanes: chart?.lanes.length ?? 0 });
  fill(steps, note && element('p', 'muted', note), chart && rows.length > 0 && headingOf(chart), ...rows);
}
