/** The files of a commit, or of git's staging area, read from git's objects. */
import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../util/collections.js';
import { joinPath } from '../util/paths.js';
import { relativeInside } from './boundary.js';
import { git, gitBytes, isPartialClone, lackingObjects, splitNul, tryGit } from './git.js';
import { keepIncluded, type ScanOptions } from './ignore-rules.js';
import { repositoryAt } from './repository.js';
import { type Entry, SYMLINK, type Tree } from './tree.js';

/** Stands for the staging area where a commit id is expected. */
export const STAGED = ':staged';
const SUBMODULE_MODE = '160000';

export interface Revision {
  /** A commit id, or `STAGED`. */
  readonly commit: string;
  /** Leave out what a sparse checkout leaves off the disk, so that the tree can be compared with the working tree. */
  readonly isCheckedOutOnly?: boolean;
}

interface GitObject {
  readonly path: string;
  readonly mode: string;
  readonly id: string;
  /** The submodule that holds it, or ''. */
  readonly holder: string;
}

/** The tracked files that a sparse checkout leaves off the disk. */
export async function sparseAbsences(root: string): Promise<string[]> {
  const rows = splitNul((await tryGit(root, ['ls-files', '-t', '-z'])) ?? '');
  const skipped = rows.filter((row) => row.startsWith('S ')).map((row) => row.slice(2));
  return skipped.filter((path) => !lstatSync(join(root, path), { throwIfNoEntry: false }));
}

const idLines = (objects: readonly GitObject[]): string => objects.map(({ id }) => `${id}\n`).join('');

export class GitTree implements Tree {
  private objects = new Map<string, GitObject>();
  private readonly sizes = new Map<string, number>();

  constructor(
    private readonly root: string,
    /** It may be moved between updates. */
    public revision: Revision,
    private readonly options: ScanOptions,
  ) {}

  async list(): Promise<string[]> {
    const objects = await this.objectsIn('', this.revision.commit);
    this.objects = new Map(objects.map((object) => [object.path, object]));
    const paths = keepIncluded(this.root, [...this.objects.keys()], this.options);
    const files = this.objectsAt(paths).filter(({ mode, id }) => mode.startsWith('100') && !this.sizes.has(id));
    for (const [holder, held] of groupBy(files, (object) => object.holder)) await this.measure(holder, held);
    return paths;
  }

  /** A stamp is the blob's id, which is also its content hash unless the repository uses SHA-256. */
  stat(path: string): Entry | undefined {
    const object = this.objects.get(path);
    if (!object) return undefined;
    const skipped = object.mode.startsWith('100') ? undefined : object.mode === '120000' ? SYMLINK : 'a submodule';
    return { stamp: object.id, size: this.sizes.get(object.id) ?? 0, skipped };
  }

  async read(paths: readonly string[]): Promise<(Uint8Array | Error)[]> {
    const contents = new Map<string, Uint8Array>();
    for (const [holder, held] of groupBy(this.objectsAt(paths), (object) => object.holder)) {
      const output = await gitBytes(join(this.root, holder), ['cat-file', '--batch'], { input: idLines(held) });
      let at = 0;
      for (const { path } of held) {
        const start = output.indexOf('\n', at) + 1;
        const size = Number(output.toString('latin1', at, start).split(' ')[2]);
        at = Number.isNaN(size) ? start : start + size + 1;
        if (!Number.isNaN(size)) contents.set(path, new Uint8Array(output.subarray(start, start + size)));
      }
    }
    return paths.map((path) => contents.get(path) ?? new Error('git lacks its object'));
  }

  private objectsAt(paths: readonly string[]): GitObject[] {
    return paths.flatMap((path) => this.objects.get(path) ?? []);
  }

  private async measure(holder: string, objects: readonly GitObject[]): Promise<void> {
    const folder = join(this.root, holder);
    const sizes = (await git(folder, ['cat-file', '--batch-check=%(objectsize)'], idLines(objects))).split('\n');
    if (sizes.some((size) => size.endsWith('missing')) && (await isPartialClone(folder))) throw lackingObjects();
    for (const [index, { id }] of objects.entries()) if (Number(sizes[index])) this.sizes.set(id, Number(sizes[index]));
  }

  private async objectsIn(holder: string, commit: string): Promise<GitObject[]> {
    const folder = join(this.root, holder);
    // In a merge, stage 2 is our side of a conflict.
    const [args, shape] =
      commit === STAGED
        ? [['ls-files', '--stage', '-z'], /^(\d+) (\w+) [02]\t(.*)$/s]
        : [['ls-tree', '-r', '-z', commit], /^(\d+) \w+ (\w+)\t(.*)$/s];
    const [listing, absences] = await Promise.all([
      gitBytes(folder, args, { readsHookIndex: true }),
      this.revision.isCheckedOutOnly ? sparseAbsences(folder) : [],
    ]);
    const absent = new Set(absences);
    const objects: GitObject[][] = [];
    for (const row of splitNul(listing.toString())) {
      const [, mode = '', id = '', path = ''] = shape.exec(row) ?? [];
      if (!path || absent.has(path)) continue;
      const object = { path: holder ? joinPath(holder, path) : path, mode, id, holder };
      objects.push(mode === SUBMODULE_MODE ? await this.inSubmodule(object) : [object]);
    }
    return objects.flat();
  }

  /** What the working tree lists for a submodule: its files, itself, or nothing if it was never checked out. */
  private async inSubmodule(submodule: GitObject): Promise<GitObject[]> {
    const { path, id } = submodule;
    const folder = join(this.root, path);
    if (!repositoryAt(folder)) return this.revision.isCheckedOutOnly && existsSync(folder) ? [] : [submodule];
    const isReadable =
      this.options.submodules &&
      relativeInside(this.root, path) === path &&
      (await tryGit(folder, ['cat-file', '-e', id])) !== undefined;
    return isReadable ? this.objectsIn(path, id) : [submodule];
  }
}
