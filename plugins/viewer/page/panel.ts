/** The side panel: the selected node's details, or else a list of what is in view. */
import type { Summary } from '../model/answers.js';
import { type Details, type ItemList, type NodeText, SOURCE, USERS } from '../model/details.js';
import type { Item } from '../model/items.js';
import type { Scene } from '../model/scene.js';
import { isSubject } from './controls.js';
import { button, type Child, counted, dot, element, fill } from './dom.js';
import { tail } from './labels.js';
import { colourOf } from './palette.js';
import { revealMark, sourceBox } from './source.js';
import type { Store } from './state.js';

const NO_SOURCE = 'This file was exported without source; export it with --with-source to read the code here.';

function placeOf({ level, file, line }: Item): string {
  return level === 'symbol' && file ? `${tail(file, 1)}:${line}` : '';
}

export function row(item: Item, store: Store, action: () => void, remark = placeOf(item)): HTMLButtonElement {
  const colour = dot(colourOf(item, store.state.colour));
  const name = item.level === 'file' ? tail(item.label, 2) : item.label;
  const made = button('row', action, colour, element('span', 'name', name), element('span', 'muted', remark));
  made.title = item.level === 'community' ? item.label : item.id;
  return made;
}

function sourceOf(text: NodeText, store: Store): Child[] {
  const { signature, source, firstLine, startLine, endLine, marked, hasSource } = text;
  if (source.length === 0)
    return [signature && element('pre', '', signature), !hasSource && element('p', 'muted', NO_SOURCE)];
  const lines = source.map((one, index) => ({ line: firstLine + index, text: one }));
  const rest = store.state.full.includes(SOURCE) ? 0 : endLine - startLine + 1 - source.length;
  const showRest = () => store.showInFull(SOURCE);
  return [sourceBox(lines, marked), rest > 0 && button('link more', showRest, `Show ${counted(rest, 'more line')}`)];
}

export class Panel {
  private subject = '';

  constructor(
    private readonly root: HTMLElement,
    private readonly store: Store,
  ) {}

  showScene(scene: Scene, { title, counts }: Summary): void {
    const { store } = this;
    const { nodes, trail } = scene;
    const sizes = [counted(counts.symbols, 'symbol'), counted(counts.files, 'file')].join(' in ');
    const group = (heading: string, isOutside: boolean): Child[] => {
      const inside = nodes.filter((node) => node.isOutside === isOutside && !isSubject(node, scene, store.state.view));
      const rows = inside.map((node) => {
        const size = `${node.highlighted ? `${node.highlighted} of ` : ''}${node.size.toLocaleString('en')}`;
        const remark = node.level === 'symbol' || node.size === 0 ? placeOf(node) : size;
        return row(node, store, () => store.select(node), remark);
      });
      return rows.length > 0 ? [element('h2', '', `${heading} · ${rows.length.toLocaleString('en')}`), ...rows] : [];
    };
    this.show(
      `scene ${location.hash}`,
      element('h1', '', trail.at(-1)?.label ?? title),
      trail.length === 0 && element('p', 'muted', `${sizes}, tests and documents included`),
      element('p', 'muted', 'Click a node for details, double-click to open it.'),
      ...group('In view', false),
      ...group('Outside', true),
    );
  }

  showEntries(lists: readonly ItemList[]): void {
    const { store } = this;
    const groups = lists.flatMap(({ title, total, items }) => [
      element('h2', '', `${title} · ${total.toLocaleString('en')}`),
      ...items.map((item) => row(item, store, () => store.showFlow(item.id))),
    ]);
    const none = 'This project has no routes, pages or jobs. Select any symbol, and press Flow.';
    this.show(
      'entries',
      element('h1', '', 'Start a flow'),
      groups.length === 0 && element('p', 'muted', none),
      ...groups,
    );
  }

  showDetails({ item, trail, lists, text }: Details): void {
    const { store } = this;
    const span = text && item.level === 'symbol' ? `:${text.startLine}-${text.endLine}` : '';
    const [outermost] = trail;
    const isCode = item.level !== 'community';
    const expansion = store.state.expand.includes(item.id) ? 'Collapse' : 'Expand';
    this.show(
      item.id,
      element('h1', '', item.label),
      element('p', 'muted', [item.kind, item.level === 'symbol' && item.file + span].filter(Boolean).join(' · ')),
      isCode && outermost?.level === 'community' && row(outermost, store, () => store.open(outermost), 'community'),
      element(
        'div',
        'actions',
        button('primary', () => store.open(item), 'Open'),
        store.state.view !== 'flow' && button('', () => store.toggleExpanded(item), expansion),
        isCode && button('', () => store.showFlow(item.id), 'Flow'),
        isCode && button('', () => store.showImpact(item), 'Impact'),
        isCode && button('', () => store.startPath(item), 'Path to…'),
      ),
      text?.doc && element('p', '', text.doc),
      ...(text ? sourceOf(text, store) : []),
      ...lists.flatMap((list) => this.listOf(list, item)),
    );
  }

  showError(message: string): void {
    this.show('', element('p', 'muted', message));
  }

  private listOf({ title, total, items }: ItemList, about: Item): Child[] {
    const { store } = this;
    const all = total.toLocaleString('en');
    const isCut = total > items.length;
    const rows = items.map((item) => row(item, store, () => store.select(item, title === USERS ? [about.id] : [])));
    return [
      element('h2', '', `${title} · ${isCut ? `${items.length} of ${all}` : all}`),
      ...rows,
      isCut && button('link more', () => store.showInFull(title), `Show all ${all}`),
    ];
  }

  /** While the subject stays, as after an edit or a list that was opened, so does the place that the reader is at. */
  private show(subject: string, ...children: Child[]): void {
    const isSame = subject === this.subject;
    const [top, sourceTop] = [this.root.scrollTop, this.root.querySelector('pre')?.scrollTop ?? 0];
    this.subject = subject;
    fill(this.root, ...children);
    this.root.scrollTop = isSame ? top : 0;
    const source = this.root.querySelector('pre');
    if (source && isSame) source.scrollTop = sourceTop;
    else if (source) revealMark(source);
  }
}
