/** Turns what a link pass gives into the records that a file's linking gives. */
import { cleanLabel } from '../extract/outline.js';
import { NO_SLOT } from '../facts/facts.js';
import type { FileLinks, LinkSite } from '../link/link-file.js';
import type { PassContext, PassEndpoint, PassNode, PassResult, PassSymbol } from '../plugin/derived.js';
import { nodeKey } from '../store/node-rows.js';
import { cached } from '../util/collections.js';
import { counted } from '../util/counted.js';
import { hashText } from '../util/hash.js';

/** The first node with an id wins. */
function nodeRecords(nodes: readonly PassNode[]) {
  const ids = new Set<string>();
  const taken = new Set<number>();
  return nodes.flatMap(({ id, name, kind, path, line, endLine = line, flags = 0, signature = '', doc = '' }) => {
    if (ids.has(id)) return [];
    let slot = (hashText(id) >>> 2) + 1;
    while (taken.has(slot)) slot++;
    taken.add(slot);
    ids.add(id);
    const place = { path, startLine: line, endLine, line, parent: NO_SLOT };
    return { slot, localId: id, name: cleanLabel(name), kind, ...place, flags, signature, doc, structure: 0 };
  });
}

/** `owner` is the id of the pass's own row. `loss` speaks of endpoints that are no node. */
export function recordsOf(owner: number, result: PassResult, symbolsIn: PassContext['symbolsIn']) {
  const nodes = nodeRecords(result.nodes ?? []);
  const own = new Map(nodes.map(({ localId, slot }) => [localId, { file: { id: owner }, slot }]));
  const symbolsByPath = new Map<string, Map<string, PassSymbol>>();
  const symbolWith = (id: string) => {
    const [path = ''] = id.split('::', 1);
    return cached(symbolsByPath, path, () => new Map(symbolsIn(path).map((symbol) => [symbol.id, symbol]))).get(id);
  };
  const dangling = new Set<string>();
  const locate = (end: PassEndpoint) => {
    const found = typeof end === 'string' ? (own.get(end) ?? symbolWith(end)) : end;
    if (found && found.slot !== NO_SLOT) return { fromFile: found.file.id, from: found.slot };
    dangling.add(typeof end === 'string' ? cleanLabel(end) : 'a declaration that has no symbol');
    return undefined;
  };

  const targets: (number | string)[] = [];
  const sites = (result.edges ?? []).flatMap(({ from, to, relation, line, isInferred = false }): LinkSite[] => {
    const [source, target] = [locate(from), locate(to)];
    if (source && target)
      return [{ ...source, targetFile: target.fromFile, targetSlot: target.from, relation, isInferred, line }];
    // An unknown id may be a mistake for any symbol of that name, so the gap is reported under the name.
    if (target) targets.push(nodeKey(target.fromFile, target.from));
    else if (typeof to === 'string') targets.push(to.split(/::|\./).at(-1) ?? '');
    return [];
  });
  const possible = (result.possible ?? []).flatMap(({ from, name, line }) => {
    const source = locate(from);
    if (!source) targets.push(name);
    return source ? { ...source, name, line } : [];
  });
  const broken = (result.broken ?? []).flatMap(({ from, name, line, relation, cause = '' }) => {
    const source = locate(from);
    return source ? { ...source, name, line, relation, problem: '', cause } : [];
  });
  const links: Pick<FileLinks, 'sites' | 'possible' | 'broken'> = { sites, possible, broken };
  const [first] = dangling;
  const reason = `edges are left out for ${counted(dangling.size, 'endpoint')} with no node, such as ${first}`;
  return {
    nodes,
    links,
    data: result.data === undefined ? undefined : JSON.stringify(result.data),
    loss: first ? { reason, targets } : undefined,
  };
}
