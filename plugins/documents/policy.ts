/** Resolves what a document spells. Nothing here is ever missing: prose may name things of other projects. */

import {
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  type LinkPolicy,
  scopeOf,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { extensionOf, fileNameOf, folderOf, foldersAbove, joinPath } from 'spangraph/plugin';
import { anchorName, anchorsOf, LABELS } from './record.js';
import { symbolNamed } from './symbols.js';

/** Site generators link to a page without its extension, or by that of its output. */
const PAGE_ENDINGS = ['', '.md', '.rst', '.mdx', '/index.md', '/README.md', '/index.rst', '/index.html'];
/** Every project has these, and docs mostly mean the reader's own. */
const COMMON_FILE =
  /^(index|main|app|__init__|__main__|setup|settings|config|conftest|utils?|mod|lib|package|tsconfig|pyproject|cargo|pom|go|requirements|\.env)(\.|$)/i;

function pointingAt(origin: LinkedDeclaration | undefined): Value {
  return origin ? { kind: 'unknown', origin } : UNKNOWN;
}

function fileValue(path: string | undefined): Value {
  return path === undefined ? UNKNOWN : scopeOf([], path);
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function pageAt(target: string, from: string, linker: Linker): string | undefined {
  // A leading slash means the root of the site, which is some folder above the page.
  const folders = target.startsWith('/') ? foldersAbove(from) : [folderOf(from)];
  const stem = target.replace(/^\/+/, '').replace(/\.html$/, '');
  const endings = extensionOf(stem) ? [''] : target.endsWith('.html') ? ['.html', '.md', '.rst'] : PAGE_ENDINGS;
  return folders
    .flatMap((folder) => endings.map((ending) => joinPath(folder, stem + ending)))
    .find((path) => linker.hasFile(path));
}

function link({ name, file }: LinkedExpr, linker: Linker): Value {
  const [target = '', anchor] = name
    .replace(/\?[^#]*/, '')
    .split('#', 2)
    .map(decoded);
  const path = target ? pageAt(target, file.path, linker) : file.path;
  const [section] = path && anchor ? linker.lookup(anchorsOf(path), anchorName(anchor)) : [];
  return section ? pointingAt(section) : fileValue(path === file.path ? undefined : path);
}

function label({ name }: LinkedExpr, linker: Linker): Value {
  const found = linker.lookup(LABELS, anchorName(name));
  return pointingAt(found.length === 1 ? found[0] : undefined);
}

function path({ name, file }: LinkedExpr, linker: Linker): Value {
  if (!name.includes('/') && COMMON_FILE.test(name)) {
    const beside = joinPath(folderOf(file.path), name);
    return fileValue(folderOf(file.path) && linker.hasFile(beside) ? beside : undefined);
  }
  const whole = [joinPath(folderOf(file.path), name), joinPath(name)].find((candidate) => linker.hasFile(candidate));
  if (whole) return fileValue(whole === file.path ? undefined : whole);
  const endingSo = linker.filesNamed(fileNameOf(name)).filter((candidate) => candidate.endsWith(`/${name}`));
  const [only] = endingSo.length === 1 ? endingSo : [];
  // A fixture that happens to share the name of a file in an example is not what the example means.
  if (!only || (!name.includes('/') && /(^|\/)(tests?|testdata|fixtures?|examples?)\//.test(only))) return UNKNOWN;
  linker.markInferred();
  return fileValue(only);
}

export const policy: LinkPolicy = {
  operations: {
    link,
    label,
    path,
    symbol: (expr, linker) => pointingAt(symbolNamed(expr.name.split('.'), expr.flags, expr.file.path, linker)),
    either(expr, linker) {
      for (const option of expr.args) {
        const value = linker.evaluate(option);
        if (value !== UNKNOWN) return value;
      }
      return UNKNOWN;
    },
  },
};
