/** Lists a folder without git. It follows no symlink. */
import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_OUT_DIR } from '../config/core-settings.js';
import { isShortage } from '../util/errors.js';
import { IgnoreFiles } from './ignore-rules.js';

const GIT_IGNORE = '.gitignore';

/** Installed dependencies and tools' state, left out unless git tracks them. */
export const NEVER_SOURCE = [
  '.git',
  '.hg',
  '.svn',
  DEFAULT_OUT_DIR,
  'node_modules',
  '__pycache__',
  '.venv',
  'site-packages',
];

function entriesOf(root: string, folder: string): Dirent[] {
  try {
    return readdirSync(join(root, folder), { withFileTypes: true });
  } catch (error) {
    if (isShortage(error)) throw error;
    return [];
  }
}

/** The files under `start`, honouring `.gitignore` at every level. `enter` says, before a folder is read, whether to. */
export function walk(root: string, start: string, enter: (folder: string) => boolean): string[] {
  const rules = new IgnoreFiles(root, GIT_IGNORE);
  const files: string[] = [];
  const pending = [{ folder: start, isUnderRules: start !== '' }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { folder } = next;
    if (!enter(folder)) continue;
    const entries = entriesOf(root, folder);
    const isUnderRules = next.isUnderRules || entries.some(({ name }) => name === GIT_IGNORE);
    for (const entry of entries) {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      if (NEVER_SOURCE.includes(entry.name)) continue;
      if (isUnderRules && rules.ignores(entry.isDirectory() ? `${path}/` : path)) continue;
      if (entry.isDirectory()) pending.push({ folder: path, isUnderRules });
      else files.push(path);
    }
  }
  return files;
}
