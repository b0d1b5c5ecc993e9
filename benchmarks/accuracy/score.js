// Scores a node-link graph's `calls` edges against what a compiler says.
//
// recall     in-repo call sites for which the graph has an edge from a symbol around the site to the target
// exact      the same, where the edge lists the site's own line and starts at the innermost function
// precision  edges the compiler confirms, among those it can confirm or refute; one false line refutes an edge
// unjudged   the share of asserted edges, from files that the compiler read, that it neither confirms nor refutes
// possible   recall when AMBIGUOUS edges count too; they count in no other figure
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

const CONSTRUCTORS = new Set(['constructor', '__init__', '__new__', '<init>']);
const FUNCTIONS = new Set(['function', 'method', 'constructor', 'test']);

const lineOf = (location) => Number(/\d+/.exec(location ?? '')?.[0] ?? 0);
const bare = (label) => String(label).replace(/\(.*$/s, '').split(/\.|::/).pop().replace(/^#/, '');
const holds = (node, line) => node.start <= line && line <= node.end;

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    const group = groups.get(key(item));
    if (group) group.push(item);
    else groups.set(key(item), [item]);
  }
  return groups;
}

export function readTruth(path) {
  const [header, ...sites] = (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path))
    .toString()
    .trim()
    .split('\n')
    .map((row) => JSON.parse(row));
  return { header, sites };
}

/** Nodes with spans and one edge per caller and callee. A node with no `end_line` ends where the next begins. */
export function readGraph(path) {
  const json = JSON.parse(readFileSync(path, 'utf8'));
  const nodes = json.nodes.map((node) => ({
    id: node.id,
    name: bare(node.label),
    file: node.source_file,
    isFile: node.kind === 'file',
    isFunction: FUNCTIONS.has(node.kind),
    start: node.kind === 'file' ? 0 : lineOf(node.source_location),
    end: node.kind === 'file' ? Infinity : node.end_line,
  }));
  const byFile = groupBy(nodes, (node) => node.file);
  for (const siblings of byFile.values()) {
    siblings.sort((a, b) => a.start - b.start);
    for (const node of siblings) node.end ??= (siblings.find((next) => next.start > node.start)?.start ?? Infinity) - 1;
    for (const node of siblings) {
      const owner =
        CONSTRUCTORS.has(node.name) && siblings.findLast((outer) => outer.start < node.start && node.end <= outer.end);
      node.calledAs = owner ? owner.name : node.name;
    }
  }
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const calls = (json.links ?? json.edges).filter(
    (link) => link.relation === 'calls' && !link.synthesized && byId.has(link.source) && byId.has(link.target),
  );
  const edges = [...groupBy(calls, (link) => `${link.source}\0${link.target}`).values()].map((links) => ({
    from: byId.get(links[0].source),
    to: byId.get(links[0].target),
    lines: new Set(links.flatMap((link) => link.lines ?? [lineOf(link.source_location)])),
    listsEverySite: links.every((link) => link.lines),
    asserted: links.some((link) => link.confidence !== 'AMBIGUOUS'),
  }));
  return { byFile, edges };
}

function reaches(edge, site) {
  const { to } = edge;
  const named = to.name === bare(site.targetName ?? site.name) || CONSTRUCTORS.has(to.name);
  return (
    !to.isFile && site.targets.some((t) => t.file === to.file && (named ? holds(to, t.line) : to.start === t.line))
  );
}

/** The site that shows none of `sites` to be this edge's call, if the compiler bound every namesake. */
function refutation(edge, sites) {
  if (sites.some((site) => reaches(edge, site))) return undefined;
  const namesakes = sites.filter((site) => [edge.to.name, edge.to.calledAs].includes(bare(site.name)));
  return namesakes.some((site) => site.status === 'unknown') ? undefined : namesakes[0];
}

export function score(truth, graph) {
  const edgesByFile = groupBy(graph.edges, (edge) => edge.from.file);
  const sitesByFile = groupBy(truth.sites, (site) => site.file);
  const callers = new Set(graph.edges.map((edge) => edge.from));
  // A file stands for a caller only where no calling symbol does, unless its edge names the very line.
  const covers = (edge, site) =>
    edge.lines.has(site.line) ||
    (edge.from.isFile
      ? !graph.byFile.get(site.file).some((node) => !node.isFile && callers.has(node) && holds(node, site.line))
      : holds(edge.from, site.line));

  const innermost = (edge, site) =>
    !graph.byFile
      .get(site.file)
      .some(
        (node) => node.isFunction && edge.from.start < node.start && node.start < site.line && site.line < node.end,
      );

  const internal = truth.sites.filter((site) => site.status === 'internal');
  const misses = [];
  let exact = 0;
  let possible = 0;
  for (const site of internal) {
    const found = (edgesByFile.get(site.file) ?? []).filter((edge) => reaches(edge, site) && covers(edge, site));
    if (found.length > 0) possible++;
    if (found.some((edge) => edge.asserted && edge.lines.has(site.line) && innermost(edge, site))) exact++;
    if (!found.some((edge) => edge.asserted)) misses.push(site);
  }

  const wrong = [];
  let right = 0;
  const unjudged = [];
  for (const edge of graph.edges) {
    if (!edge.asserted || !sitesByFile.has(edge.from.file)) continue;
    const sites = sitesByFile.get(edge.from.file);
    const claims = edge.listsEverySite
      ? [...edge.lines].map((line) => sites.filter((site) => site.line === line))
      : [sites.filter((site) => holds(edge.from, site.line))];
    const refuting = claims.map((claim) => refutation(edge, claim)).find(Boolean);
    if (refuting) wrong.push({ edge, site: refuting });
    else if (claims.flat().some((site) => reaches(edge, site))) right++;
    else unjudged.push(edge);
  }

  const precision = right / (right + wrong.length || 1);
  const recall = 1 - misses.length / internal.length;
  return {
    precision,
    recall,
    f1: (2 * precision * recall) / (precision + recall || 1),
    exact: exact / internal.length,
    possible: possible / internal.length,
    sites: internal.length,
    unjudged,
    unjudgedShare: unjudged.length / (right + wrong.length + unjudged.length || 1),
    misses,
    wrong,
  };
}

/** `count` items spread evenly, so that one file does not fill the sample. */
export function spread(items, count) {
  const size = Math.min(count, items.length);
  return Array.from({ length: size }, (_, i) => items[Math.floor((i * items.length) / size)]);
}
