/**
 * The keys that linking looks up, as 32-bit hashes. A file publishes keys, linking a file records the keys it asked
 * for, and an update relinks the files that asked for a key whose entries changed. A collision costs only extra work.
 */
import { hashText, mix } from '../util/hash.js';
import { IntSet } from '../util/ints.js';
import { fileNameOf, foldersAbove } from '../util/paths.js';
import { FactsDecoder } from './decode.js';
import type { Expr } from './expr.js';
import { NO_SLOT, type SlottedDeclaration } from './facts.js';

export const keys = {
  entry: (scope: string, name: string): number => mix(hashText(scope), hashText(name)),
  /** Everything in a scope. */
  scope: (scope: string): number => hashText(scope, 1),
  /** Every symbol of this name, in any scope. */
  named: (name: string): number => hashText(name, 2),
  /** Whether a file exists. */
  file: (path: string): number => hashText(path, 3),
  /** Which files a folder holds directly. */
  folder: (path: string): number => hashText(path, 4),
  /** Whether a folder holds any file, at any depth. */
  tree: (path: string): number => hashText(path, 5),
  /** Which files have this name. */
  fileName: (name: string): number => hashText(name, 6),
  /** Anything about a file's content. */
  content: (path: string): number => hashText(path, 7),
  /** One part of a manifest, as its language splits it. */
  manifestPart: (path: string, name: string): number => hashText(name, hashText(path, 14)),
  findings: (channel: string): number => hashText(channel, 8),
  /** What a file's findings on a channel say, wherever they stand in it. */
  findingsIn: (path: string, channel: string): number => hashText(channel, hashText(path, 12)),
  /** What a file assigns to variables of this name. */
  holdingsIn: (path: string, name: string): number => hashText(name, hashText(path, 13)),
  /** Which files have an edge of one relation, by its code, to a symbol. Their lines are no part of it. */
  usersOf: (fileId: number, slot: number, relation: number): number => mix(mix(mix(9, fileId), slot), relation),
  /** Every declaration of this name, aliases too. No file publishes it: it only tells of changes. */
  declaredAs: (name: string): number => hashText(name, 20),
  /** All that a result depends on which many files share, by its label. */
  shared: (label: string): number => hashText(label, 21),
  /** The edges that linking a file gave. */
  linksFrom: (fileId: number): number => mix(11, fileId),
  /** The files that use a framework. */
  framework: (name: string): number => hashText(name, 10),
};

/** The keys that change when a file appears or disappears, but for `tree`, which depends on the other files. */
export function keysOfPath(path: string): number[] {
  return [keys.file(path), keys.folder(foldersAbove(path)[0] ?? ''), keys.fileName(fileNameOf(path))];
}

function keysOfDeclaration({ scope, name, slot }: SlottedDeclaration): number[] {
  const entry = keys.entry(scope, name);
  return slot === NO_SLOT ? [entry, keys.scope(scope)] : [entry, keys.scope(scope), keys.named(name)];
}

const published = new IntSet();

/** The keys that a file answers, each once. */
export function publishedKeys(
  declarations: readonly SlottedDeclaration[],
  channels: readonly string[],
  frameworks: readonly string[],
): Int32Array {
  for (const name of frameworks) published.add(keys.framework(name));
  for (const channel of channels) published.add(keys.findings(channel));
  for (const declaration of declarations) for (const key of keysOfDeclaration(declaration)) published.add(key);
  return published.take();
}

/** For each key of a summary, a hash of all that a lookup of it can observe. */
function digestByKey(summary: Uint8Array | undefined): Map<number, number> {
  const digests = new Map<number, number>();
  if (!summary) return digests;
  const seen = new Map<Expr, number>();
  const ofList = (exprs: readonly Expr[]): number => exprs.reduce((hash, expr) => mix(hash, ofExpr(expr)), 1);
  const ofExpr = (expr: Expr): number => {
    const hash = seen.get(expr) ?? mix(mix(hashText(expr.name, hashText(expr.op)), expr.flags), ofList(expr.args));
    seen.set(expr, hash);
    return hash;
  };
  for (const declaration of new FactsDecoder(undefined, summary).all()) {
    const { scope, name, form, space, traits, members, tag, slot, type, typeParameters, supertypes } = declaration;
    const plain = hashText([scope, name, form, space, traits, members, tag, slot].join('\0'));
    const hash = [ofExpr(type), ofList(typeParameters), ofList(supertypes)].reduce(mix, plain);
    for (const key of [...keysOfDeclaration(declaration), keys.declaredAs(name)])
      digests.set(key, mix(digests.get(key) ?? 0, hash));
  }
  return digests;
}

/** The keys whose entries differ between two summaries of one file. */
export function changedKeys(before: Uint8Array | undefined, after: Uint8Array | undefined): number[] {
  return differingKeys(digestByKey(before), digestByKey(after));
}

export function differingKeys(old: ReadonlyMap<number, number>, current: ReadonlyMap<number, number>): number[] {
  return [...new Set([...old.keys(), ...current.keys()])].filter((key) => old.get(key) !== current.get(key));
}
