/** Where git keeps a repository, read from the disk: every start asks, and starting git takes longer. */
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { digest } from '../util/hash.js';
import { realPath, relativeInside } from './boundary.js';

export interface Repository {
  /** The folder that holds `.git`. */
  readonly top: string;
  /** This worktree's HEAD and index. */
  readonly gitDir: string;
  /** What all worktrees share. */
  readonly commonDir: string;
}

/** One of git's one-line files; '' if there is none. */
export function readGitFile(...parts: string[]): string {
  const path = join(...parts);
  return existsSync(path) && lstatSync(path).isFile() ? readFileSync(path, 'utf8').trim() : '';
}

/** The repository that starts at this very folder. */
export function repositoryAt(top: string): Repository | undefined {
  if (!existsSync(join(top, '.git'))) return undefined;
  const gitDir = realPath(resolve(top, /^gitdir: (.+)$/.exec(readGitFile(top, '.git'))?.[1] ?? '.git'));
  const commonDir = realPath(resolve(gitDir, readGitFile(gitDir, 'commondir')));
  const isWhole = existsSync(join(gitDir, 'HEAD')) && existsSync(join(commonDir, 'objects'));
  return isWhole ? { top, gitDir, commonDir } : undefined;
}

/** A folder and all those above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

export function repositoryAround(folder: string): Repository | undefined {
  return repositoryAt(folder) ?? (dirname(folder) === folder ? undefined : repositoryAround(dirname(folder)));
}

/** Where the notes of a project in this repository are kept. Each folder that is a project has its own. */
export function notesPathIn({ top, commonDir }: Repository, project: string): string {
  const part = relativeInside(top, project);
  const name = part ? `notes-${basename(project).slice(0, 40)}-${digest(part).slice(0, 8)}.db` : 'notes.db';
  return join(commonDir, 'spangraph', name);
}

/** The top folders of all of a repository's worktrees that are still there. */
export function worktreesOf({ top, commonDir }: Repository): string[] {
  const list = join(commonDir, 'worktrees');
  const linked = (existsSync(list) ? readdirSync(list) : []).map((name) =>
    dirname(resolve(list, name, readGitFile(list, name, 'gitdir'))),
  );
  const tops = new Set([top, dirname(commonDir), ...linked].map(realPath));
  return [...tops].filter((folder) => repositoryAt(folder)?.commonDir === commonDir);
}
