/** Makes a language of a row: its extractor, and the policy that finds imported files. */

import {
  type Grammar,
  jvmTestRunner,
  type LanguageImplementation,
  type LinkedFile,
  type Linker,
  scopeOf,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { folderOf, foldersAbove, joinPath } from 'spangraph/plugin';
import { extractTree } from './extract.js';
import type { Row } from './row.js';
import { Rules } from './rules.js';

/** The paths that an import may stand for, from some folder. */
function spellingsOf(specifier: string, row: Row): string[] {
  const path = row.moduleSeparator ? specifier.replaceAll(row.moduleSeparator, '/') : specifier;
  const snakeCase = path.replace(/([a-z\d])([A-Z])|-/g, '$1_$2').toLowerCase();
  const stems = new Set(row.moduleSeparator ? [path, snakeCase] : [path]);
  const endings = ['', ...(row.extensions ?? []), ...(row.indexFiles ?? []).map((name) => `/${name}`)];
  return [...stems].flatMap((stem) => endings.map((ending) => stem + ending));
}

function resolveImport(row: Row, written: string, from: LinkedFile, linker: Linker): Value {
  const specifier = row.rootPrefix ? written.replace(new RegExp(row.rootPrefix), '') : written;
  const beside = specifier === written && !row.moduleSeparator ? [folderOf(from.path)] : [];
  const roots = specifier.startsWith('.') ? [] : (row.roots ?? []);
  const rooted = foldersAbove(from.path).flatMap((folder) => roots.map((root) => joinPath(folder, root)));
  const spellings = spellingsOf(specifier, row);
  for (const folder of [...beside, ...rooted]) {
    const path = spellings.map((one) => joinPath(folder, one)).find((one) => one !== from.path && linker.hasFile(one));
    if (path === undefined) continue;
    // The real search path is in build files, which a row does not read.
    if (!beside.includes(folder)) linker.markInferred();
    return scopeOf([], path);
  }
  return UNKNOWN;
}

export function implement(row: Row, grammar: Grammar): LanguageImplementation {
  const rules = new Rules(row);
  return {
    extract: async (file) => extractTree(file, await file.parse(grammar), rules),
    policy: { resolveModule: (specifier, from, linker) => resolveImport(row, specifier, from, linker) },
    testRunner: row.runsOnJvm ? jvmTestRunner : undefined,
  };
}
