/** Which folder is the project, where nobody named one. */
import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { realPath } from '../scan/boundary.js';
import { tryGit } from '../scan/git.js';
import { foldersUpFrom, notesPathIn, repositoryAround } from '../scan/repository.js';
import { DEFAULT_OUT_DIR } from './core-settings.js';
import { PROJECT_CONFIG } from './files.js';

const STICKY_BIT = 0o1000;

export function isHomeOrDrive(folder: string): boolean {
  return folder === realPath(homedir()) || folder === dirname(folder);
}

function isProject(folder: string): boolean {
  const signs = [PROJECT_CONFIG, DEFAULT_OUT_DIR];
  if (signs.some((sign) => existsSync(join(folder, sign)))) return true;
  const repository = repositoryAround(folder);
  // Notes mark a project too, so that it is still found after `git clean` has removed its index.
  return repository !== undefined && (repository.top === folder || existsSync(notesPathIn(repository, folder)));
}

/** The nearest folder, from `start` up, with an index, notes, a config or a repository. Else `start` itself. */
export async function findProject(start: string): Promise<string> {
  const here = realPath(start);
  for (const folder of foldersUpFrom(here)) {
    // What lies in a home folder, or in one that all users share such as /tmp, says nothing about a folder below.
    if (isHomeOrDrive(folder) || !existsSync(folder) || statSync(folder).mode & STICKY_BIT) break;
    if (!isProject(folder)) continue;
    // A folder that the project around it ignores is a project of its own.
    const isIgnored = folder !== here && (await tryGit(here, ['check-ignore', '--quiet', '.'])) !== undefined;
    return isIgnored ? here : folder;
  }
  return here;
}
