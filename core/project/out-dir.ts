/** The folder that holds a project's index and notes. */
import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { DEFAULT_OUT_DIR } from '../config/core-settings.js';
import { isHomeOrDrive } from '../config/find-project.js';
import { relativeInside } from '../scan/boundary.js';
import { splitNul, tryGit } from '../scan/git.js';
import { repositoryAt, worktreesOf } from '../scan/repository.js';
import { Database, explainDiskError } from '../store/database.js';
import { IndexReader } from '../store/index-reader.js';
import { deleteDatabase } from '../store/key-value.js';
import { UserError } from '../util/errors.js';

export function indexPathIn(outDir: string): string {
  return join(outDir, 'index.db');
}

/** A repository could ship a crafted database, or a symlink that sends our writes elsewhere. */
export async function isShipped(root: string, outDir: string): Promise<boolean> {
  const inside = relative(root, outDir);
  const stats = lstatSync(outDir, { throwIfNoEntry: false });
  if (!stats || !inside || inside.startsWith('..')) return false;
  if (stats.isSymbolicLink() && inside === DEFAULT_OUT_DIR) return true;
  if (stats.isDirectory() && readdirSync(outDir, { withFileTypes: true }).some((entry) => entry.isSymbolicLink()))
    return true;
  const tracked = splitNul((await tryGit(root, ['ls-files', '-z', '--', `:(literal)${inside}`])) ?? '');
  return tracked.some((path) => !path.endsWith('.gitignore'));
}

export function createOutDir(outDir: string): void {
  const ignoreFile = join(outDir, '.gitignore');
  if (existsSync(ignoreFile)) return;
  try {
    mkdirSync(outDir, { recursive: true });
    // A folder that holds the user's own files must not be hidden from git.
    if (readdirSync(outDir).every((name) => /\.db\b|^markers$/.test(name))) writeFileSync(ignoreFile, '*\n');
  } catch (error) {
    throw explainDiskError(error, outDir);
  }
}

export async function prepareOutDir(root: string, outDir: string, isExplicit: boolean): Promise<void> {
  if (!isExplicit && isHomeOrDrive(root)) {
    throw new UserError(`${root} is a home folder or a drive, not a project; name the project's folder`);
  }
  if (relativeInside(root, outDir) === '')
    throw new UserError('outDir is the project itself; name a folder of its own');
  if (await isShipped(root, outDir)) {
    throw new UserError(
      `${outDir} is tracked by git or holds a symlink, so it is not trusted; remove it, or set --out-dir`,
    );
  }
  createOutDir(outDir);
}

/** Copies an index that the same code built, and says whether it did. The copy is then updated like any other. */
export function copyIndex(from: string, to: string, fingerprint: string): boolean {
  if (!existsSync(from)) return false;
  const draft = `${to}.copy`;
  let source: IndexReader | undefined;
  try {
    source = new IndexReader(new Database(from));
    if (source.meta()?.fingerprint !== fingerprint) return false;
    rmSync(draft, { force: true });
    source.copyTo(draft);
    deleteDatabase(to);
    renameSync(draft, to);
    return true;
  } catch {
    // Building from nothing is slower, and just as right.
    rmSync(draft, { force: true });
    return false;
  } finally {
    source?.db.close();
  }
}

/** Starts a new git worktree from a sibling's facts. Each is checked against this tree's content before it is used. */
export async function seedFromSibling(root: string, outDir: string, fingerprint: string): Promise<void> {
  const inside = relativeInside(root, outDir);
  const repository = repositoryAt(root);
  if (!inside || !repository) return;
  for (const sibling of worktreesOf(repository)) {
    const theirs = join(sibling, inside);
    if (sibling === root || (await isShipped(sibling, theirs))) continue;
    if (copyIndex(indexPathIn(theirs), indexPathIn(outDir), fingerprint)) return;
  }
}
