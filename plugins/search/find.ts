/** The one way in for every tool: the text search, fused by rank with the semantic backend's if there is one. */

import { UsageError } from 'spangraph/plugin';
import type { IndexedFile, SearchRequest, ToolContext } from 'spangraph/tool';
import type { Match } from './lexical.js';
import { withinLimit } from './passages.js';
import { Priors } from './priors.js';
import {
  bestFirst,
  hitsOf,
  pathFilter,
  putNamedFirst,
  type Ranking,
  rankLexically,
  spreadOverFiles,
} from './ranking.js';
import { sessionOf } from './semantic/session.js';
import { WEIGHTS, type Weights } from './weights.js';

/** How deep each list is read for fusing. */
const POOL = 100;

export interface Found extends Ranking {
  /** What the answer lacks, or ''. */
  readonly note: string;
  /** The backend's best matches, by key. */
  readonly byMeaning: readonly number[];
}

/** Reciprocal rank fusion: scores of different kinds cannot be added, but ranks can. */
function fuse(lists: readonly [keys: readonly number[], weight: number][], offset: number): Match[] {
  const scores = new Map<number, number>();
  for (const [keys, weight] of lists) {
    for (const [rank, key] of keys.entries()) {
      if (weight > 0) scores.set(key, (scores.get(key) ?? 0) + (weight * offset) / (offset + rank));
    }
  }
  return Array.from(scores, ([key, score]) => ({ key, score }));
}

export async function find(
  { project, graph, host }: Pick<ToolContext, 'project' | 'graph' | 'host'>,
  request: SearchRequest,
  changes: Partial<Weights> = {},
): Promise<Found> {
  const weights = { ...WEIGHTS, ...changes };
  const { limit, mode } = request;
  const { kept: query, note: cut } = withinLimit(request.query);
  if (!query.trim()) throw new UsageError('the query is blank; give some words or a name');
  const session = mode === 'lexical' ? undefined : sessionOf(project);
  const pool = session ? Math.max(POOL, limit) : limit;
  const lexical = await rankLexically(project, graph, { ...request, query, limit: pool }, changes);

  const acceptsPath = pathFilter(project.root, request.path);
  const priors = new Priors(graph, query, weights);
  // Cosines lie closer together than text scores, so the same factor would weigh more here.
  const weightOf = (file: IndexedFile) => (acceptsPath(file.path) ? Math.sqrt(priors.ofFile(file)) : 0);
  const unset =
    mode === 'semantic' ? 'text search only: set semanticBackend, such as static, to search by meaning' : '';
  const { matches, note: lack } = (await session?.search(graph, host, query, weightOf, pool)) ?? { note: unset };
  const note = [cut, lack].filter(Boolean).join('; ');
  if (!matches) return { ...lexical, hits: lexical.hits.slice(0, limit), note, byMeaning: [] };

  const spread = matches.map((match) => ({ ...match }));
  spreadOverFiles(graph, spread, Math.sqrt(weights.sameFile));
  const byMeaning = spread.sort((a, b) => b.score - a.score).map(({ key }) => key);
  const byText = lexical.hits.map(({ symbol }) => symbol.key);
  const fused = fuse(
    [
      [byText, mode === 'semantic' ? 0 : 1],
      [byMeaning, weights.meaning],
    ],
    weights.fusionOffset,
  );
  if (mode !== 'semantic') putNamedFirst(project, graph, query.trim(), bestFirst(graph, fused));
  const hits = hitsOf(project, graph, fused, request);
  const total = hits.length < limit ? hits.length : Math.max(fused.length, mode === 'semantic' ? 0 : lexical.total);
  return { ...lexical, hits, total, note, byMeaning };
}
