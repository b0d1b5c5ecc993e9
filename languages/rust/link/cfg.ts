/** Chooses among `cfg` twins: those that can be built with the asking code, on Linux with default features. */
import type { LinkedDeclaration, LinkedExpr, Linker } from 'spangraph/language';
import { Op } from '../vocabulary.js';
import { defaultFeatures } from './cargo.js';
import { loadersOf } from './module-tree.js';

interface Condition {
  /** `all`, `any`, `not`, or an option such as `unix` or `feature="a"`. */
  readonly name: string;
  readonly parts: Condition[];
}

const LINUX = new Set([
  'unix',
  'debug_assertions',
  'target_os="linux"',
  'target_family="unix"',
  'target_arch="x86_64"',
  'target_env="gnu"',
  'target_endian="little"',
  'target_pointer_width="64"',
  'target_has_atomic="64"',
  'target_has_atomic="ptr"',
]);
const WINDOWS = ['windows', 'target_os="windows"', 'target_family="windows"'];

function parseCondition(text: string): Condition {
  const open: Condition[] = [{ name: 'all', parts: [] }];
  const root = open[0] as Condition;
  for (const [token] of text.matchAll(/[^(),]+\(?|\)/g)) {
    if (token === ')') {
      if (open.length > 1) open.pop();
      continue;
    }
    const condition = { name: token.replace('(', ''), parts: [] };
    open.at(-1)?.parts.push(condition);
    if (token.endsWith('(') && open.length < 50) open.push(condition);
  }
  return root;
}

/** Notes the options that a condition forces, given that it comes out as `outcome`. */
function assume({ name, parts }: Condition, outcome: boolean, assumed: Map<string, boolean>): void {
  if (parts.length === 0) assumed.set(name, outcome);
  else if (name === 'not' || parts.length === 1 || (name === 'all') === outcome) {
    for (const part of parts) assume(part, name === 'not' ? !outcome : outcome, assumed);
  }
}

function assumptionsOf(text: string): Map<string, boolean> {
  const assumed = new Map<string, boolean>();
  assume(parseCondition(text), true, assumed);
  if (WINDOWS.some((option) => assumed.get(option)) || assumed.get('unix') === false) {
    for (const option of WINDOWS) assumed.set(option, assumed.get(option) ?? true);
    for (const option of ['unix', 'target_family="unix"']) assumed.set(option, false);
  }
  const isElsewhere = [...assumed].some(([option, isOn]) => isOn && /^target_os="(?!linux)/.test(option));
  if (isElsewhere) assumed.set('target_os="linux"', false);
  return assumed;
}

function holds({ name, parts }: Condition, isOn: (option: string) => boolean): boolean {
  if (name === 'all') return parts.every((part) => holds(part, isOn));
  if (name === 'any') return parts.some((part) => holds(part, isOn));
  return name === 'not' ? !parts.some((part) => holds(part, isOn)) : isOn(name);
}

/** The conditions of the `mod` items that lead to a file, and then `own`. */
function conditionAt(path: string, own: string, linker: Linker): string {
  return [...loadersOf(path, linker).map(({ tag }) => tag), own].filter(Boolean).join(',');
}

export function activeTwins<Found extends { readonly tag: string; readonly file: LinkedDeclaration['file'] }>(
  found: readonly Found[],
  site: LinkedExpr,
  linker: Linker,
): readonly Found[] {
  const [first] = found;
  if (found.length < 2 || found.every(({ tag, file }) => tag === first?.tag && file === first.file)) return found;
  const last = site.args.at(-1);
  const asking = conditionAt(site.file.path, last?.op === Op.Condition ? last.name : '', linker);
  const assumed = assumptionsOf(asking);
  const active = found.filter(({ tag, file }) => {
    const isOn = (option: string) =>
      assumed.get(option) ??
      (option.startsWith('feature=') ? defaultFeatures(file.path, linker).has(option.slice(9, -1)) : LINUX.has(option));
    return holds(parseCondition(conditionAt(file.path, tag, linker)), isOn);
  });
  return active.length > 0 ? active : found;
}
