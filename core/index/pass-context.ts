/** What a link pass reads the index through. Each answer records the keys that it depends on. */
import { NO_SLOT } from '../facts/facts.js';
import { keys } from '../facts/keys.js';
import type { Graph } from '../graph/graph.js';
import { declarationOf } from '../link/link-file.js';
import type { Linker } from '../link/linker.js';
import { type LinkedDeclaration, type LinkedExpr, operand } from '../link/values.js';
import type { PassContext, PassSymbol } from '../plugin/derived.js';
import type { ServiceUser } from '../plugin/service.js';
import type { KeyValueStore } from '../store/key-value.js';
import { nodeKey, ownerOfKey } from '../store/node-rows.js';
import { cached, compareText } from '../util/collections.js';
import type { Ledger } from './ledger.js';
import type { PassParts } from './pass-parts.js';

export function contextOf(
  ledger: Ledger,
  linker: Linker,
  graph: () => Graph,
  notes: KeyValueStore,
  parts: PassParts,
): Omit<PassContext, keyof ServiceUser> {
  const { tracker } = linker;
  // Decoded once, so that an expression is the same object however the pass reaches it.
  const decoded = new Map<number, ReturnType<Linker['factsOf']>>();
  const factsOf = (id: number) => {
    const facts = cached(decoded, id, () => linker.factsOf(id));
    tracker.ask(keys.content(facts.file.path));
    return facts;
  };
  const pathsOf = (ids: Iterable<number>) =>
    [...new Set(ids)].flatMap((id) => ledger.facts.files().get(id)?.path ?? []).sort(compareText);
  const factsAt = (paths: readonly string[]) => paths.flatMap((path) => linker.fileId(path) ?? []).map(factsOf);
  const filesUsing = ({ file, slot }: PassSymbol, relations: readonly string[]) => {
    if (slot === NO_SLOT) return [];
    tracker.ask(keys.linksInto(file.id));
    return graph()
      .incoming({ key: nodeKey(file.id, slot) }, relations)
      .map(({ sourceKey }) => ownerOfKey(sourceKey));
  };
  const factsNear = (symbols: readonly PassSymbol[], relations: readonly string[]) =>
    factsAt(pathsOf(symbols.flatMap((one) => [one.file.id, ...(relations[0] ? filesUsing(one, relations) : [])])));
  const filesWith = (channel: string) => {
    tracker.ask(keys.findings(channel));
    return pathsOf(ledger.facts.publishers(keys.findings(channel)));
  };
  const filesCalling = (symbol: PassSymbol) => pathsOf(filesUsing(symbol, ['calls']));

  const callsIn = (path: string, target: PassSymbol) => {
    // Overloads and a constructor's twin are several declarations of one symbol.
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
    const facts = paths ? factsAt(paths) : factsNear([declaration], form === 'variable' ? ['references'] : []);
    return facts.flatMap(({ holdings }) => holdings.filter(({ target }) => target.name === name && isAbout(target)));
  };

  return {
    linker,
    notes,
    part: (key, compute) => parts.get(tracker, key, compute),
    filesWith,
    findings: (channel, path) =>
      factsAt(path === undefined ? filesWith(channel) : [path]).flatMap(({ file, findings }) =>
        findings.filter((finding) => finding.channel === channel).map((finding) => ({ ...finding, file })),
      ),
    filesCalling,
    callsTo: (symbol, path) =>
      (path === undefined ? filesCalling(symbol) : [path]).flatMap((one) => callsIn(one, symbol)),
    overriddenBy({ file, slot }) {
      if (slot === NO_SLOT) return [];
      tracker.ask(keys.linksFrom(file.id));
      const sites = graph().outgoing({ key: nodeKey(file.id, slot) }, graph().vocabulary.relationsThat('replaces'));
      return sites.flatMap(({ target }) => target ?? []).sort((a, b) => compareText(a.id, b.id));
    },
    declarationOf: ({ file, slot }) => factsOf(file.id).declarations.find((one) => one.slot === slot),
    holdingsOf,
    valuesOf: (declaration) => holdingsOf(declaration).map(({ value }) => value),
    referencesNear: (symbols) => factsNear(symbols, ['imports', 'references', 'calls', 'inherits']),
    symbolsIn(path) {
      tracker.ask(keys.content(path));
      return graph()
        .symbolsIn(path)
        .filter(({ file }) => file.id === ledger.rows.get(path)?.id);
    },
  };
}
