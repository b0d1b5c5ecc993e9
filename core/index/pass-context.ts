/** What a link pass reads the index through. Each answer records the keys that it depends on. */
import { NO_SLOT, SymbolFlag } from '../facts/facts.js';
import { keys } from '../facts/keys.js';
import type { Graph } from '../graph/graph.js';
import type { GraphSymbol } from '../graph/symbol.js';
import { declarationOf } from '../link/link-file.js';
import type { Linker } from '../link/linker.js';
import { type LinkedDeclaration, type LinkedExpr, operand } from '../link/values.js';
import type { PassContext, PassSymbol } from '../plugin/derived.js';
import type { ServiceUser } from '../plugin/service.js';
import type { KeyValueStore } from '../store/key-value.js';
import { relationCode } from '../store/link-rows.js';
import { nodeKey, ownerOfKey } from '../store/node-rows.js';
import { cached, compareText } from '../util/collections.js';
import type { PassParts } from './pass-parts.js';
import type { StoredFacts } from './stored-facts.js';

/** Some code makes tracing branch without end. Losing one pass's edges is better than never answering. */
const MIN_SECONDS = 60;
const FILES_A_SECOND = 100;

export function contextOf(
  stored: StoredFacts,
  linker: Linker,
  graph: () => Graph,
  notes: KeyValueStore,
  parts: PassParts,
): Omit<PassContext, keyof ServiceUser> {
  const { tracker } = linker;
  const seconds = Math.round(MIN_SECONDS + stored.rows.size / FILES_A_SECOND);
  const deadline = Date.now() + seconds * 1000;
  // Decoded once, so that an expression is the same object however the pass reaches it.
  const decoded = new Map<number, ReturnType<Linker['factsOf']>>();
  const symbols = new Map<string, readonly GraphSymbol[]>();
  /** `keyOf` gives the key that stands for what is read of a file. */
  const factsOf = (id: number, keyOf = keys.content) => {
    const facts = cached(decoded, id, () => linker.factsOf(id));
    tracker.ask(keyOf(facts.file.path));
    return facts;
  };
  const pathsOf = (ids: Iterable<number>) =>
    [...new Set(ids)].flatMap((id) => stored.files().get(id)?.path ?? []).sort(compareText);
  const factsAt = (paths: readonly string[], keyOf?: (path: string) => number) =>
    paths.flatMap((path) => linker.fileId(path) ?? []).map((id) => factsOf(id, keyOf));
  const filesUsing = ({ file, slot }: PassSymbol, relations: readonly string[]) => {
    if (slot === NO_SLOT) return [];
    for (const relation of relations) tracker.ask(keys.usersOf(file.id, slot, relationCode(relation)));
    return graph()
      .incoming({ key: nodeKey(file.id, slot) }, relations)
      .map(({ sourceKey }) => ownerOfKey(sourceKey));
  };
  const pathsNear = (symbols: readonly PassSymbol[], relations: readonly string[]) =>
    pathsOf(symbols.flatMap((one) => [one.file.id, ...(relations[0] ? filesUsing(one, relations) : [])]));
  const filesWith = (channel: string) => {
    tracker.ask(keys.findings(channel));
    return pathsOf(stored.publishers(keys.findings(channel)));
  };
  const filesNear = (symbols: readonly PassSymbol[]) =>
    pathsNear(symbols, ['imports', 'references', 'calls', 'inherits']);
  const filesCalling = (symbol: PassSymbol) => pathsOf(filesUsing(symbol, ['calls']));

  const callsIn = (path: string, target: PassSymbol) => {
    // One symbol may have several declarations, as overloads and constructors do, so compare files and slots.
    const isTarget = (one: LinkedDeclaration | undefined) =>
      one?.file.id === target.file.id && one.slot === target.slot;
    const runsIt = (call: LinkedExpr) =>
      linker.choose(call).some(({ callable }) => isTarget(callable?.declaration)) ||
      isTarget(linker.evaluate(operand(call)).origin);
    return factsAt([path]).flatMap(({ file, references }) => {
      tracker.ask(keys.linksFrom(file.id));
      const row = graph().fileById(file.id);
      const key = nodeKey(target.file.id, target.slot);
      const sites = row ? graph().sitesFrom(row, ['calls']) : [];
      const lines = new Set(sites.flatMap(({ targetKey, line }) => (targetKey === key ? line : [])));
      return references
        .filter(({ expr, line }) => lines.has(line) && (expr.op === 'call' || expr.op === 'construct'))
        .filter(({ expr }) => tracker.attempt(() => runsIt(expr)))
        .map((reference) => ({ ...reference, file }));
    });
  };

  const holdingsOf = (declaration: LinkedDeclaration, paths?: readonly string[]) => {
    const { name, scope, form } = declaration;
    const isAbout = (target: LinkedExpr) =>
      target.op === 'declared'
        ? target.file === declaration.file && operand(target).name === scope
        : tracker.attempt(() => declarationOf(linker.evaluate(target))) === declaration;
    // Any file that names a variable may assign it.
    const assigners = paths ?? pathsNear([declaration], form === 'variable' ? ['references'] : []);
    const facts = factsAt(assigners, (path) => keys.holdingsIn(path, name));
    return facts.flatMap(({ holdings }) => holdings.filter(({ target }) => target.name === name && isAbout(target)));
  };

  return {
    linker,
    notes,
    part: (key, compute) => parts.get(tracker, key, compute),
    checkTime() {
      if (Date.now() > deadline) throw new Error(`its link pass was stopped after ${seconds} s`);
    },
    filesWith,
    findings(channel, path, { hasLines = true } = {}) {
      const keyOf = hasLines ? keys.content : (one: string) => keys.findingsIn(one, channel);
      return factsAt(path === undefined ? filesWith(channel) : [path], keyOf).flatMap(({ file, findings }) =>
        findings.flatMap((one) => (one.channel === channel ? { ...one, file, line: hasLines ? one.line : 0 } : [])),
      );
    },
    filesCalling,
    callsTo: (symbol, path) =>
      (path === undefined ? filesCalling(symbol) : [path]).flatMap((one) => callsIn(one, symbol)),
    contractsOf({ file, slot }) {
      if (slot === NO_SLOT) return [];
      tracker.ask(keys.linksFrom(file.id));
      const sites = graph().outgoing({ key: nodeKey(file.id, slot) }, graph().vocabulary.relationsThat('replaces'));
      const isAbstract = (one: GraphSymbol) => {
        tracker.ask(keys.content(one.path));
        return Boolean(one.flags & SymbolFlag.Abstract) || graph().parent(one)?.kind === 'interface';
      };
      return sites
        .flatMap(({ target }) => target ?? [])
        .filter(isAbstract)
        .sort((a, b) => compareText(a.id, b.id));
    },
    declarationOf: ({ file, slot }) => factsOf(file.id).declarations.find((one) => one.slot === slot),
    holdingsOf,
    valuesOf: (declaration) => holdingsOf(declaration).map(({ value }) => value),
    referencesNear: (symbols) => factsAt(filesNear(symbols)),
    filesNear,
    referencesIn: (path) => factsAt([path])[0]?.references ?? [],
    symbolsIn(path) {
      tracker.ask(keys.content(path));
      const id = stored.rows.get(path)?.id;
      return cached(symbols, path, () =>
        graph()
          .symbolsIn(path)
          .filter(({ file }) => file.id === id),
      );
    },
  };
}
