/** Decides what is included, from ignore files at every level and from the config. */
import { lstatSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Ignore } from 'ignore';
import { cached } from '../util/collections.js';
import { isShortage } from '../util/errors.js';
import { fileNameOf, folderOf, foldersAbove, isInside } from '../util/paths.js';
import { decodeText } from './decode.js';

export const OWN_IGNORE_FILE = '.spangraphignore';

export interface ScanOptions {
  readonly include: readonly string[];
  readonly exclude: readonly string[];
  readonly submodules: boolean;
  /** The index's folder, if it is inside the project. */
  readonly outFolder: string | undefined;
}

/** Matches paths against .gitignore-style patterns. */
export function matcherOf(patterns: string | readonly string[]): Ignore {
  const ignore: (options: object) => Ignore = createRequire(import.meta.url)('ignore');
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
}

/** The ignore files of one name. The deepest file that mentions a path decides, as in git. */
export class IgnoreFiles {
  private readonly matchers = new Map<string, Ignore | null>();

  constructor(
    private readonly root: string,
    private readonly fileName: string,
  ) {}

  /** A folder's path ends with a slash. */
  ignores(path: string): boolean {
    for (const folder of foldersAbove(path.replace(/\/$/, ''))) {
      const result = this.matcherIn(folder)?.test(folder ? path.slice(folder.length + 1) : path);
      if (result?.ignored || result?.unignored) return result.ignored;
    }
    return false;
  }

  matcherIn(folder: string): Ignore | null {
    return cached(this.matchers, folder, () => {
      const path = join(this.root, folder, this.fileName);
      try {
        return lstatSync(path, { throwIfNoEntry: false })?.isFile() ? matcherOf(decodeText(readFileSync(path))) : null;
      } catch (error) {
        if (isShortage(error)) throw error;
        return null;
      }
    });
  }
}

/** Patterns that name only folders, as the default ones do, are tested once for each folder. */
function exclusionOf(patterns: readonly string[]): (path: string) => boolean {
  const matcher = matcherOf(patterns);
  if (!patterns.every((pattern) => pattern.endsWith('/'))) return (path) => matcher.ignores(path);
  return (path) => path.includes('/') && matcher.ignores(`${folderOf(path)}/`);
}

/** Applies `.spangraphignore` and the config to a listing. */
export function keepIncluded(root: string, paths: readonly string[], options: ScanOptions): string[] {
  const { include, exclude, outFolder } = options;
  const included = include.length > 0 ? matcherOf(include) : undefined;
  const isExcluded = exclusionOf(exclude);
  const own = new IgnoreFiles(root, OWN_IGNORE_FILE);
  const listed = paths.filter((path) => fileNameOf(path) === OWN_IGNORE_FILE).map(folderOf);
  const ruled = ['', ...listed].filter((folder) => own.matcherIn(folder));
  return paths.filter((path) => {
    if ((outFolder && isInside(path, outFolder)) || isExcluded(path)) return false;
    if (ruled.some((folder) => isInside(path, folder)) && own.ignores(path)) return false;
    return included?.ignores(path) ?? true;
  });
}
