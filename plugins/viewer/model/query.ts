/** What to draw. The same fields stand in the page's URL and in its requests. */
import { type Atlas, at, BadQuestion, CONFIDENCES } from './atlas.js';
import { membersOf, type Place } from './items.js';

const VIEWS = ['communities', 'files', 'symbols', 'neighbours', 'impact', 'path'] as const;
export type View = (typeof VIEWS)[number];

const MAX_LIMIT = 5000;
const MAX_LIST = 100;

export interface Query {
  readonly view: View;
  /** The community or file that `files` and `symbols` look inside; '' for the whole repository. */
  readonly within: string;
  /** What `neighbours` and `impact` are about, and where a path starts. */
  readonly symbol: string;
  readonly to: string;
  /** What to highlight in any view: the `impact` of `symbol`, the `path` from it to `to`, or ''. */
  readonly highlight: string;
  /** Drawn nodes whose neighbours are drawn too. */
  readonly expand: readonly string[];
  /** Each is `kind:NAME`, `relation:NAME` or `confidence:NAME`. */
  readonly hide: readonly string[];
  readonly tests: boolean;
  /** Whether to draw possible calls, whose confidence is `AMBIGUOUS`. */
  readonly possible: boolean;
  /** Whether to leave out documents, data and generated code. It bears only on views of a community or of the whole. */
  readonly code: boolean;
  readonly limit: number;
}

export const API_DEFAULTS: Query = {
  view: 'symbols',
  within: '',
  symbol: '',
  to: '',
  highlight: '',
  expand: [],
  hide: [],
  tests: false,
  possible: false,
  code: false,
  limit: 500,
};

export function readQuery(parameters: URLSearchParams, defaults: Query = API_DEFAULTS): Query {
  const text = (name: string) => parameters.get(name) ?? '';
  const list = (name: string) => {
    const values = parameters.getAll(name);
    if (values.length > MAX_LIST) throw new BadQuestion(`${name} takes at most ${MAX_LIST} values`);
    return values;
  };
  const view = VIEWS.find((name) => name === (text('view') || defaults.view));
  if (!view) throw new BadQuestion(`view must be one of ${VIEWS.join(', ')}`);
  const limit = Number(parameters.get('limit') ?? defaults.limit);
  if (!Number.isInteger(limit) || limit < 1 || limit > MAX_LIMIT) {
    throw new BadQuestion(`limit must be a whole number from 1 to ${MAX_LIMIT}`);
  }
  const highlight = view === 'impact' || view === 'path' ? view : text('highlight');
  if (!['', 'impact', 'path'].includes(highlight)) throw new BadQuestion('highlight must be impact or path');
  const [symbol, to] = [text('symbol'), text('to')];
  if (!symbol && (highlight || view === 'neighbours')) throw new BadQuestion(`${highlight || view} needs symbol=ID`);
  if (!to && highlight === 'path') throw new BadQuestion('path needs to=ID');
  const code = text('code') ? text('code') === '1' : defaults.code || view === 'communities';
  const flags = { tests: text('tests') === '1', possible: text('possible') === '1', code };
  return {
    view,
    within: text('within'),
    symbol,
    to,
    highlight,
    expand: list('expand'),
    hide: list('hide'),
    limit,
    ...flags,
  };
}

/** Only what differs from the defaults. */
export function writeQuery(query: object, defaults: object = API_DEFAULTS): URLSearchParams {
  const parameters = new URLSearchParams();
  for (const [name, fallback] of Object.entries(defaults)) {
    const value: unknown = Reflect.get(query, name);
    if (value === fallback) continue;
    for (const one of [value].flat()) parameters.append(name, String(typeof one === 'boolean' ? Number(one) : one));
  }
  return parameters;
}

type Filters = Pick<Query, 'hide' | 'tests' | 'possible' | 'code'>;

/** Which nodes and edges a query lets through. */
export class Filter {
  private readonly kinds: readonly boolean[];
  private readonly relations: readonly boolean[];
  private readonly confidences: readonly boolean[];

  constructor(
    private readonly atlas: Atlas,
    readonly query: Filters,
  ) {
    const shown = (facet: string) => (name: string) => !query.hide.includes(`${facet}:${name}`);
    this.kinds = atlas.data.kindNames.map(shown('kind'));
    this.relations = atlas.data.relationNames.map(shown('relation'));
    this.confidences = CONFIDENCES.map((name) => shown('confidence')(name) && (query.possible || name !== 'AMBIGUOUS'));
  }

  /** Whoever opens a test or a document wants to see it, and the links of one file or symbol may lead anywhere. */
  static about(atlas: Atlas, query: Filters, subject: Place | undefined): Filter {
    if (!subject) return new Filter(atlas, query);
    const tests = query.tests || membersOf(atlas, subject).every((node) => atlas.nodes.isTest[node]);
    return new Filter(atlas, { ...query, tests, code: query.code && subject.level === 'community' });
  }

  hasNode(node: number): boolean {
    const { kinds, isTest, isAttached } = this.atlas.nodes;
    if (this.query.code && isAttached[node]) return false;
    return this.kinds[at(kinds, node)] === true && (this.query.tests || !isTest[node]);
  }

  hasEdge(edge: number): boolean {
    const { relations, confidences } = this.atlas.edges;
    return this.relations[at(relations, edge)] === true && this.confidences[at(confidences, edge)] === true;
  }
}
