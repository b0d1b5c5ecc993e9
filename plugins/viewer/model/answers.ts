/** Every question that the page asks, answered from an atlas. */
import type { FlowChart } from 'spangraph/tool';
import { type Atlas, CONTAINS } from './atlas.js';
import { type Details, detailsOf, type ItemList } from './details.js';
import { type Item, itemAt, nounOf } from './items.js';
import { readQuery } from './query.js';
import type { Reader } from './reader.js';
import { type Scene, sceneOf } from './scene.js';
import { search } from './search.js';
import { walkedFlow } from './walked-flow.js';

export interface Summary {
  readonly title: string;
  readonly counts: { readonly communities: number; readonly files: number; readonly symbols: number };
  readonly kinds: readonly string[];
  readonly relations: readonly string[];
}

export interface Answers {
  readonly scene: Scene;
  readonly summary: Summary;
  readonly search: readonly Item[];
  readonly details: Details;
  /** The routes, pages and jobs at which a flow can start, by kind. */
  readonly entries: readonly ItemList[];
  readonly flow: FlowChart;
  /** It differs whenever another answer may. */
  readonly version: { readonly version: string };
}

function summaryOf(atlas: Atlas): Summary {
  const { title, kindNames, relationNames, subsystems } = atlas.data;
  const files = atlas.nodes.ids.filter((_, node) => atlas.isFile(node)).length;
  const counts = { communities: subsystems.length, files, symbols: atlas.size - files };
  return { title, counts, kinds: kindNames.toSorted(), relations: [CONTAINS, ...relationNames].sort() };
}

function entriesOf(atlas: Atlas): ItemList[] {
  const entries = [...atlas.nodes.ids.keys()]
    .filter((node) => atlas.kindIs(node, ['entry']) && !atlas.nodes.isTest[node])
    .map((index) => itemAt(atlas, { level: 'symbol', index }));
  const withoutMethod = ({ label }: Item) => label.replace(/^[A-Z*]+ /, '');
  return [...new Set(entries.map(nounOf))].sort().map((noun) => {
    const items = entries.filter((one) => nounOf(one) === noun);
    items.sort((a, b) => withoutMethod(a).localeCompare(withoutMethod(b), 'en'));
    return { title: `${noun}s`, total: items.length, items };
  });
}

export const QUESTIONS: {
  readonly [Name in keyof Answers]: (atlas: Atlas, parameters: URLSearchParams, reader: Reader) => Answers[Name];
} = {
  scene: (atlas, parameters) => sceneOf(atlas, readQuery(parameters)),
  summary: summaryOf,
  search: (atlas, parameters) => search(atlas, parameters.get('q') ?? ''),
  details: detailsOf,
  entries: entriesOf,
  flow: (atlas, parameters, reader) => walkedFlow(atlas, reader, parameters.get('q') ?? '', parameters.get('to') ?? ''),
  version: (atlas) => ({ version: atlas.data.version }),
};
