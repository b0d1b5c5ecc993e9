/** Where a project's notes live: in git's common folder, which `git clean` does not reach and worktrees share. */
import { accessSync, constants, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Configuration } from '../config/configure.js';
import { coreSettings, DEFAULT_OUT_DIR } from '../config/core-settings.js';
import { realPath, relativeInside } from '../scan/boundary.js';
import { tryGit } from '../scan/git.js';
import { notesPathIn, repositoryAround, worktreesOf } from '../scan/repository.js';
import { KeyValueFile, type NotesPlace } from '../store/key-value.js';
import { adoptNotes, hasAdopted } from '../store/merge-notes.js';
import { isShipped } from './out-dir.js';

const NOTES_FILE = 'notes.db';
/** A project in a subfolder records its notes' name in this file beside its index, so they follow if it is moved. */
const NAME_FILE = 'notes.db.name';

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function writtenAt(path: string): number {
  return Math.max(...[path, `${path}-wal`].map((file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0));
}

async function adopt(place: NotesPlace, formerPlace: NotesPlace, isTrusted = async () => true): Promise<void> {
  const [notes, former] = [KeyValueFile.notes(place), KeyValueFile.notes(formerPlace)];
  const { path } = former;
  const stamp = String(writtenAt(path));
  try {
    if (!hasAdopted(notes, path, stamp) && (await isTrusted())) adoptNotes(notes, former, stamp);
  } finally {
    notes.close();
    former.close();
  }
}

async function followMove(place: NotesPlace, outDir: string): Promise<void> {
  const file = join(outDir, NAME_FILE);
  const formerName = existsSync(file) ? basename(readFileSync(file, 'utf8')) : '';
  if (formerName === basename(place.path)) return;
  if (formerName.endsWith('.db')) await adopt(place, { ...place, path: join(dirname(place.path), formerName) });
  writeFileSync(file, basename(place.path));
}

/** Also brings over the notes that lie beside the index of any worktree. Of two that differ, the later file's wins. */
export async function settleNotes({ root, outDir, settings }: Configuration): Promise<NotesPlace> {
  const besideIndex = { path: join(outDir, NOTES_FILE), isInGit: false };
  const repository = repositoryAround(root);
  if (!repository || settings.values[coreSettings.outDir.name] !== undefined) return besideIndex;

  const part = relativeInside(repository.top, root) ?? '';
  const place = { path: notesPathIn(repository, root), isInGit: true };
  if (realPath(place.path) !== place.path) return besideIndex;
  // A sandbox may let git's folder be read only.
  if (!isWritable(repository.commonDir)) return existsSync(place.path) ? place : besideIndex;
  // A folder in which git tracks nothing is not part of the repository above it, so it keeps its own notes.
  if (part && !existsSync(place.path) && !(await tryGit(root, ['ls-files']))) return besideIndex;

  if (part) await followMove(place, outDir);
  const formers = worktreesOf(repository)
    .map((top) => ({ project: join(top, part), path: join(top, part, DEFAULT_OUT_DIR, NOTES_FILE) }))
    .filter(({ path }) => existsSync(path))
    .sort((one, other) => writtenAt(one.path) - writtenAt(other.path));
  for (const { project, path } of formers)
    await adopt(place, { path, isInGit: false }, async () => !(await isShipped(project, dirname(path))));
  return place;
}
