/** Runs link passes, and stores what they give as if each were one more file. */

import { cleanLabel } from '../extract/outline.js';
import { NO_SLOT } from '../facts/facts.js';
import { keys } from '../facts/keys.js';
import type { Graph } from '../graph/graph.js';
import type { LinkSite } from '../link/link-file.js';
import type { Linker } from '../link/linker.js';
import type { LinkPass, PassContext, PassEndpoint, PassResult } from '../plugin/derived.js';
import type { ServiceUser } from '../plugin/service.js';
import { searchRecordOfNodes } from '../search/terms.js';
import { isCorruption } from '../store/database.js';
import type { FileRow } from '../store/index-reader.js';
import type { KeyValueStore } from '../store/key-value.js';
import { packLinks } from '../store/link-rows.js';
import { nodeKey, packNodes } from '../store/node-rows.js';
import { cached, compareText, groupBy } from '../util/collections.js';
import { messageOf } from '../util/errors.js';
import { hashText } from '../util/hash.js';
import type { Ledger } from './ledger.js';

const NOTHING: PassResult = { nodes: [], edges: [] };

function contextOf(
  ledger: Ledger,
  linker: Linker,
  graph: () => Graph,
  notes: KeyValueStore,
): Omit<PassContext, keyof ServiceUser> {
  // Decoded once, so that an expression is the same object however the pass reaches it.
  const decoded = new Map<number, ReturnType<Linker['factsOf']>>();
  const factsOf = (id: number) => cached(decoded, id, () => linker.factsOf(id));
  const byPath = (ids: Iterable<number>) => [...ids].map(factsOf).sort((a, b) => compareText(a.file.path, b.file.path));
  return {
    linker,
    notes,
    findings(channel) {
      linker.tracker.ask(keys.findings(channel));
      return byPath(ledger.facts.publishers(keys.findings(channel))).flatMap(({ file, findings }) =>
        findings.filter((finding) => finding.channel === channel).map((finding) => ({ ...finding, file })),
      );
    },
    callsTo(declaration) {
      linker.tracker.ask(keys.linksInto(declaration.file.id));
      const target =
        declaration.slot === NO_SLOT ? undefined : graph().symbol(nodeKey(declaration.file.id, declaration.slot));
      const sites = groupBy(target ? graph().incoming(target, ['calls']) : [], (site) => site.file.id);
      return byPath(sites.keys()).flatMap(({ file, references }) => {
        const lines = new Set(sites.get(file.id)?.map(({ line }) => line));
        const runsIt = ({ expr }: (typeof references)[number]) =>
          linker.tracker.attempt(() =>
            linker.choose(expr).some(({ callable }) => callable?.declaration === declaration),
          );
        const calls = references.filter(
          ({ expr, line }) => lines.has(line) && (expr.op === 'call' || expr.op === 'construct'),
        );
        return calls.filter(runsIt).map((reference) => ({ ...reference, file }));
      });
    },
    referencesNear(symbols) {
      const ids = new Set(symbols.map(({ file }) => file.id));
      for (const { file, slot } of symbols) {
        linker.tracker.ask(keys.linksInto(file.id));
        const sites = graph().incoming({ key: nodeKey(file.id, slot) }, ['imports', 'references', 'calls', 'inherits']);
        for (const site of sites) if (site.file.language) ids.add(site.file.id);
      }
      const found = byPath(ids);
      for (const { file } of found) linker.tracker.ask(keys.content(file.path));
      return found;
    },
    symbolsIn(path) {
      linker.tracker.ask(keys.content(path));
      return graph()
        .symbolsIn(path)
        .filter(({ file }) => file.id === ledger.rows.get(path)?.id);
    },
  };
}

function pack(owner: number, result: PassResult) {
  const slots = new Map<string, number>();
  const taken = new Set<number>();
  const nodes = result.nodes.flatMap(
    ({ id, name, kind, path, line, endLine = line, flags = 0, signature = '', doc = '' }) => {
      if (slots.has(id)) return [];
      let slot = (hashText(id) >>> 2) + 1;
      while (taken.has(slot)) slot++;
      taken.add(slot);
      slots.set(id, slot);
      const place = { path, startLine: line, endLine, line };
      return {
        slot,
        localId: id,
        name: cleanLabel(name),
        kind,
        ...place,
        parent: NO_SLOT,
        flags,
        signature,
        doc,
        structure: 0,
      };
    },
  );
  const locate = (end: PassEndpoint): [number, number] =>
    typeof end === 'string' ? [owner, slots.get(end) ?? NO_SLOT] : [end.file.id, end.slot];
  const sites = result.edges.flatMap(({ from: source, to, relation, line, isInferred = false }): LinkSite[] => {
    const [[fromFile, from], [targetFile, targetSlot]] = [locate(source), locate(to)];
    return from === NO_SLOT || targetSlot === NO_SLOT
      ? []
      : [{ fromFile, from, targetFile, targetSlot, relation, isInferred, line }];
  });
  return { nodes, sites, data: result.data === undefined ? undefined : JSON.stringify(result.data) };
}

export interface PassRun {
  readonly pass: LinkPass;
  readonly plugin: string;
  readonly row: FileRow;
  readonly notes: KeyValueStore;
  readonly services: ServiceUser;
}

export async function runPass(
  ledger: Ledger,
  linker: Linker,
  graph: () => Graph,
  { pass, plugin, row, notes, services }: PassRun,
) {
  const hasFindings = (channel: string) => {
    linker.tracker.ask(keys.findings(channel));
    return ledger.facts.publishers(keys.findings(channel)).length > 0;
  };
  let packed = pack(row.id, NOTHING);
  let failure = '';
  try {
    const isNeeded = !pass.channels || pass.channels.some(hasFindings) || (pass.readsNotes && notes.revision > 0);
    if (isNeeded) packed = pack(row.id, await pass.run({ ...contextOf(ledger, linker, graph, notes), ...services }));
  } catch (error) {
    if (isCorruption(error)) throw error;
    failure = `plugin ${plugin} failed: ${messageOf(error).split('\n')[0]}`;
  }
  const { nodes, sites, data } = packed;
  const links = { sites, possible: [], broken: [], packages: [], asked: linker.tracker.takeKeys() };
  ledger.commit(() => {
    ledger.store.clearFacts(row.id);
    if (nodes.length > 0) ledger.store.putNodes(row.id, packNodes(nodes), searchRecordOfNodes(nodes));
    if (data !== undefined) ledger.store.putText(row.id, data);
    ledger.putLinks(packLinks(row.id, links, failure));
  }, []);
}
