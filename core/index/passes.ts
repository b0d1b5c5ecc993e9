/** Runs link passes, and stores what they give as if each were one more file. */

import { NO_SLOT } from '../facts/facts.js';
import { keys } from '../facts/keys.js';
import type { Graph } from '../graph/graph.js';
import { declarationOf } from '../link/link-file.js';
import type { Linker } from '../link/linker.js';
import { type LinkedExpr, operand } from '../link/values.js';
import type { LinkPass, PassContext, PassEndpoint } from '../plugin/derived.js';
import type { ServiceUser } from '../plugin/service.js';
import type { Vocabulary } from '../plugin/vocabulary.js';
import { searchRecordOfNodes } from '../search/terms.js';
import { isCorruption } from '../store/database.js';
import type { FileRow } from '../store/index-reader.js';
import type { KeyValueStore } from '../store/key-value.js';
import { packLinks } from '../store/link-rows.js';
import { nodeKey, packNodes } from '../store/node-rows.js';
import { cached, compareText, groupBy } from '../util/collections.js';
import { isShortage, messageOf } from '../util/errors.js';
import { declaredSites } from './declared-sites.js';
import type { Ledger } from './ledger.js';
import { recordsOf } from './pass-result.js';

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
  /** The facts of the files that hold one of these symbols or have an edge to one. */
  const factsNear = (symbols: readonly Exclude<PassEndpoint, string>[], relations: readonly string[]) => {
    const ids = new Set(symbols.map(({ file }) => file.id));
    for (const { file, slot } of relations.length > 0 ? symbols : []) {
      linker.tracker.ask(keys.linksInto(file.id));
      for (const site of graph().incoming({ key: nodeKey(file.id, slot) }, relations)) {
        if (site.file.language) ids.add(site.file.id);
      }
    }
    const found = byPath(ids);
    for (const { file } of found) linker.tracker.ask(keys.content(file.path));
    return found;
  };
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
    valuesOf(declaration) {
      const { name, scope, form, slot } = declaration;
      const isAbout = (target: LinkedExpr) =>
        target.op === 'declared'
          ? target.file === declaration.file && operand(target).name === scope
          : linker.tracker.attempt(() => declarationOf(linker.evaluate(target))) === declaration;
      // Any file that names a variable may assign it.
      const relations = form === 'variable' && slot !== NO_SLOT ? ['references'] : [];
      return factsNear([declaration], relations).flatMap(({ holdings }) =>
        holdings.filter(({ target }) => target.name === name && isAbout(target)).map(({ value }) => value),
      );
    },
    referencesNear: (symbols) => factsNear(symbols, ['imports', 'references', 'calls', 'inherits']),
    symbolsIn(path) {
      linker.tracker.ask(keys.content(path));
      return graph()
        .symbolsIn(path)
        .filter(({ file }) => file.id === ledger.rows.get(path)?.id);
    },
  };
}

export interface PassRun {
  readonly pass: LinkPass;
  readonly plugin: string;
  readonly row: FileRow;
  readonly vocabulary: Vocabulary;
  readonly notes: KeyValueStore;
  readonly services: ServiceUser;
}

export async function runPass(
  ledger: Ledger,
  linker: Linker,
  graph: () => Graph,
  { pass, plugin, row, notes, services, vocabulary }: PassRun,
) {
  const hasFindings = (channel: string | { name: string }) => {
    const key = keys.findings(typeof channel === 'string' ? channel : channel.name);
    linker.tracker.ask(key);
    return ledger.facts.publishers(key).length > 0;
  };
  const context = contextOf(ledger, linker, graph, notes);
  let records = recordsOf(row.id, {}, context.symbolsIn);
  let failure = '';
  try {
    const isNeeded = !pass.channels || pass.channels.some(hasFindings) || (pass.readsNotes && notes.revision > 0);
    if (isNeeded) records = recordsOf(row.id, await pass.run({ ...context, ...services }), context.symbolsIn);
  } catch (error) {
    if (isCorruption(error) || isShortage(error)) throw error;
    failure = messageOf(error).split('\n')[0] || 'it gave no reason';
  }
  const { nodes, data } = records;
  const { sites, problem } = declaredSites(records.links.sites, vocabulary);
  const reason = [failure, records.problem, problem].filter(Boolean).join('; ');
  const links = {
    ...records.links,
    sites,
    packages: [],
    asked: linker.tracker.takeKeys(),
    shared: linker.tracker.takeShared(),
  };
  ledger.commit(() => {
    ledger.store.clearFacts(row.id);
    if (nodes.length > 0) ledger.store.putNodes(row.id, packNodes(nodes), searchRecordOfNodes(nodes));
    if (data !== undefined) ledger.store.putText(row.id, data);
    ledger.putLinks(packLinks(row.id, links, reason && `plugin ${plugin} failed: ${reason}`));
  }, []);
}
