/** Runs link passes, and stores what they give as if each were one more file. */

import { keys } from '../facts/keys.js';
import type { Graph } from '../graph/graph.js';
import type { Linker } from '../link/linker.js';
import type { LinkPass } from '../plugin/derived.js';
import type { ServiceUser } from '../plugin/service.js';
import type { Vocabulary } from '../plugin/vocabulary.js';
import { searchRecordOfNodes } from '../search/terms.js';
import { isCorruption } from '../store/database.js';
import type { FileRow } from '../store/index-reader.js';
import type { KeyValueStore } from '../store/key-value.js';
import { type LinkFailure, packLinks } from '../store/link-rows.js';
import { packNodes } from '../store/node-rows.js';
import { isShortage, messageOf } from '../util/errors.js';
import { declaredSites } from './declared-sites.js';
import type { Ledger } from './ledger.js';
import { contextOf } from './pass-context.js';
import type { PassParts } from './pass-parts.js';
import { recordsOf } from './pass-result.js';

export interface PassRun {
  readonly pass: LinkPass;
  readonly plugin: string;
  readonly row: FileRow;
  readonly parts: PassParts;
  readonly vocabulary: Vocabulary;
  readonly notes: KeyValueStore;
  readonly services: ServiceUser;
}

export async function runPass(
  ledger: Ledger,
  linker: Linker,
  graph: () => Graph,
  { pass, plugin, row, parts, notes, services, vocabulary }: PassRun,
) {
  const hasFindings = (channel: string | { name: string }) => {
    const key = keys.findings(typeof channel === 'string' ? channel : channel.name);
    linker.tracker.ask(key);
    return ledger.facts.publishers(key).length > 0;
  };
  const context = contextOf(ledger, linker, graph, notes, parts);
  let records = recordsOf(row.id, {}, context.symbolsIn);
  let thrown: LinkFailure | undefined;
  try {
    const isNeeded = !pass.channels || pass.channels.some(hasFindings) || (pass.readsNotes && notes.revision > 0);
    if (isNeeded) records = recordsOf(row.id, await pass.run({ ...context, ...services }), context.symbolsIn);
  } catch (error) {
    if (isCorruption(error) || isShortage(error)) throw error;
    thrown = { reason: messageOf(error).split('\n')[0] || 'it gave no reason' };
  }
  const { nodes, data } = records;
  const { sites, loss } = declaredSites(records.links.sites, vocabulary);
  const failures = [thrown, records.loss, loss].filter((one) => one !== undefined);
  const failure = {
    reason: `plugin ${plugin} failed: ${failures.map(({ reason }) => reason).join('; ')}`,
    targets: thrown ? undefined : [...new Set(failures.flatMap(({ targets = [] }) => targets))],
  };
  const asked = parts.keys(linker.tracker);
  const links = { ...records.links, sites, packages: [], asked, shared: linker.tracker.takeShared() };
  ledger.commit(() => {
    parts.write();
    ledger.store.clearFacts(row.id);
    if (nodes.length > 0) ledger.store.putNodes(row.id, packNodes(nodes), searchRecordOfNodes(nodes));
    if (data !== undefined) ledger.store.putText(row.id, data);
    ledger.putLinks(packLinks(row.id, links, failures.length > 0 ? failure : undefined));
  }, []);
}
