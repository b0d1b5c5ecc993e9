/** The files on disk: git's view of them where there is one. */
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached } from '../util/collections.js';
import { errorCode, isShortage } from '../util/errors.js';
import { folderOf } from '../util/paths.js';
import { splitNul, tryGit } from './git.js';
import { keepIncluded, type ScanOptions } from './ignore-rules.js';
import { repositoryAround, repositoryAt } from './repository.js';
import { type Entry, NOT_CHECKED_OUT, SYMLINK, type Tree } from './tree.js';
import { NEVER_SOURCE, walk } from './walk.js';

/** A file this fresh could change again within the same timestamp tick, so its stamp proves nothing. */
const RACY_MS = 2500;
const NESTED = 'a nested repository; set submodules to index it';

function unreadable(skipped: string): Entry {
  return { stamp: skipped, size: 0, skipped };
}

export class WorkingTree implements Tree {
  /** What the last listing cannot vouch for, as sentences for answers. */
  caveats: string[] = [];
  private realFolders = new Map<string, boolean>();
  /** The tracked files that git leaves off the disk. */
  private sparse = new Set<string>();

  constructor(
    readonly root: string,
    private readonly options: ScanOptions,
  ) {}

  async list(): Promise<string[]> {
    this.realFolders = new Map();
    this.caveats = [];
    this.sparse = new Set();
    return keepIncluded(this.root, await this.listFolder(''), this.options);
  }

  stat(path: string): Entry | undefined {
    try {
      if (!this.isRealFolder(folderOf(path))) return undefined;
      const stats = lstatSync(`${this.root}/${path}`, { throwIfNoEntry: false });
      if (!stats && this.sparse.has(path)) return unreadable(NOT_CHECKED_OUT);
      if (!stats) return path.includes('\uFFFD') ? unreadable('its name is not UTF-8') : undefined;
      if (stats.isSymbolicLink()) return unreadable(SYMLINK);
      if (stats.isDirectory()) return existsSync(join(this.root, path, '.git')) ? unreadable(NESTED) : undefined;
      if (!stats.isFile()) return unreadable('not a regular file');
      const { size, mtimeMs, ctimeMs, ino } = stats;
      return { size, stamp: Date.now() - ctimeMs < RACY_MS ? '' : `${size}:${mtimeMs}:${ctimeMs}:${ino}` };
    } catch (error) {
      if (isShortage(error)) throw error;
      return errorCode(error) === 'ENOTDIR' ? undefined : unreadable(`could not be read (${errorCode(error)})`);
    }
  }

  async read(paths: readonly string[]): Promise<(Uint8Array | Error)[]> {
    return paths.map((path) => {
      try {
        return readFileSync(join(this.root, path));
      } catch (error) {
        return error as Error;
      }
    });
  }

  /**
   * Git still lists a tracked file after its folder was replaced by a symlink. Comparing real paths would not do:
   * on macOS and Windows, the disk may spell a folder in another case or Unicode form than git does.
   */
  private isRealFolder(folder: string): boolean {
    const isLink = () => lstatSync(join(this.root, folder), { throwIfNoEntry: false })?.isSymbolicLink();
    return !folder || cached(this.realFolders, folder, () => this.isRealFolder(folderOf(folder)) && !isLink());
  }

  /** Each repository in a plain folder is listed by git, which knows its excludes. */
  private async listPlainFolder(start: string): Promise<string[]> {
    const repositories: string[] = [];
    const listings = [
      walk(this.root, start, (folder) => {
        const isRepository = folder !== start && repositoryAt(join(this.root, folder)) !== undefined;
        if (isRepository) repositories.push(folder);
        return !isRepository;
      }),
    ];
    for (const folder of repositories) listings.push(await this.listFolder(folder));
    return listings.flat();
  }

  private async listFolder(folder: string): Promise<string[]> {
    const excludes = NEVER_SOURCE.map((name) => `--exclude=${name}`);
    const args = ['ls-files', '-z', '-t', '--cached', '--others', '--exclude-standard', ...excludes];
    const listing = await tryGit(join(this.root, folder), args, ({ message }) =>
      this.caveats.push(`files were listed by .gitignore alone: ${message}`),
    );
    const prefix = folder ? `${folder}/` : '';
    // Each row is a letter for the file's state, a space, and its path.
    const rows = splitNul(listing ?? '');
    for (const row of rows) if (row[0] === 'S') this.sparse.add(prefix + row.slice(2));
    const listed = rows.map((row) => row.slice(2)).filter((path) => path !== './');
    // Git lists nothing for a folder that an outer repository ignores.
    if (listed.length === 0) return this.listPlainFolder(folder);
    const top = folder ? undefined : repositoryAround(this.root)?.top;
    if (top && top !== this.root)
      this.caveats.push(
        `this project is only part of the repository ${top}; to see uses in the rest, make that the project`,
      );
    const paths = [...new Set(listed)].map((path) => prefix + path.replace(/\/$/, ''));
    if (!this.options.submodules) return paths;
    return (
      await Promise.all(paths.map((path) => (this.stat(path)?.skipped === NESTED ? this.listFolder(path) : path)))
    ).flat();
  }
}
