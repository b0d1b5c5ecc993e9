/** Runs link passes, and stores what they give as if each were one more file. */

import { keys } from '../facts/keys.js';
import { Graph } from '../graph/graph.js';
import type { Linker } from '../link/linker.js';
import type { LinkPass } from '../plugin/derived.js';
import type { Registry } from '../plugin/registry.js';
import { servicesFor } from '../project/services.js';
import type { SearchRecord } from '../search/gatherer.js';
import { searchRecordOfNodes } from '../search/terms.js';
import { isCorruption } from '../store/database.js';
import { type FileRow, type IndexReader, PASS_FOLDER } from '../store/index-reader.js';
import type { KeyValueFile } from '../store/key-value.js';
import { type LinkFailure, type PackedLinks, packLinks } from '../store/link-rows.js';
import { packNodes } from '../store/node-rows.js';
import { isShortage, messageOf } from '../util/errors.js';
import { declaredSites } from './declared-sites.js';
import type { Ledger } from './ledger.js';
import { contextOf } from './pass-context.js';
import { PassParts, type UsedParts, writeParts } from './pass-parts.js';
import { recordsOf } from './pass-result.js';
import type { StoredFacts } from './stored-facts.js';

/** What a pass reads. It writes nothing, so it runs the same in a worker and beside the writer. */
export interface PassSource {
  readonly registry: Registry;
  readonly store: IndexReader;
  readonly facts: StoredFacts;
  readonly dirty: Set<number>;
  readonly notes: KeyValueFile;
  readonly linker: Linker;
}

/** What a pass gave, ready to store. */
export interface PassOutput {
  readonly name: string;
  readonly nodes: { readonly packed: string; readonly search: SearchRecord } | undefined;
  readonly data: string | undefined;
  readonly links: PackedLinks;
  readonly parts: UsedParts;
}

export async function runPass(source: PassSource, name: string): Promise<PassOutput> {
  const { registry, store, facts, linker } = source;
  const pass = registry.all('linkPasses').find((one) => one.name === name) as LinkPass;
  const row = facts.rows.get(PASS_FOLDER + name) as FileRow;
  const plugin = registry.ownerOf(pass);
  const notes = source.notes.of(plugin);
  const parts = new PassParts(source, name);
  let opened: Graph | undefined;
  const graph = () => {
    opened ??= new Graph(store, registry);
    return opened;
  };
  const hasFindings = (channel: string | { name: string }) => {
    const key = keys.findings(typeof channel === 'string' ? channel : channel.name);
    linker.tracker.ask(key);
    return facts.publishers(key).length > 0;
  };
  const context = contextOf(facts, linker, graph, notes, parts);
  let records = recordsOf(row.id, {}, context.symbolsIn);
  let thrown: LinkFailure | undefined;
  try {
    const isNeeded = !pass.channels || pass.channels.some(hasFindings) || (pass.readsNotes && notes.revision > 0);
    if (isNeeded)
      records = recordsOf(row.id, await pass.run({ ...context, ...servicesFor({ registry }) }), context.symbolsIn);
  } catch (error) {
    if (isCorruption(error) || isShortage(error)) throw error;
    thrown = { reason: messageOf(error).split('\n')[0] || 'it gave no reason' };
  }
  const { nodes, data } = records;
  const { sites, loss } = declaredSites(records.links.sites, registry.vocabulary);
  const failures = [thrown, records.loss, loss].filter((one) => one !== undefined);
  const failure = {
    reason: `plugin ${plugin} failed: ${failures.map(({ reason }) => reason).join('; ')}`,
    targets: thrown ? undefined : [...new Set(failures.flatMap(({ targets = [] }) => targets))],
  };
  const asked = parts.keys(linker.tracker);
  const links = { ...records.links, sites, packages: [], asked, shared: linker.tracker.takeShared() };
  return {
    name,
    nodes: nodes.length > 0 ? { packed: packNodes(nodes), search: searchRecordOfNodes(nodes) } : undefined,
    data,
    links: packLinks(row.id, links, failures.length > 0 ? failure : undefined),
    parts: parts.used,
  };
}

export function storePass(ledger: Ledger, { name, nodes, data, links, parts }: PassOutput): void {
  const { store } = ledger;
  ledger.commit(() => {
    writeParts(ledger, name, parts);
    store.clearFacts(links.owner);
    if (nodes) store.putNodes(links.owner, nodes.packed, nodes.search);
    if (data !== undefined) store.putText(links.owner, data);
    ledger.putLinks(links);
  }, []);
}
