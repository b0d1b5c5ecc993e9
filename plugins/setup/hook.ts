/** The git hook that updates the index after a commit. */
import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { relativeInside, UserError } from 'spangraph/plugin';
import { tryGit } from 'spangraph/tool';
import { shellBlock } from './edit-text.js';
import type { Target } from './files.js';
import { ABSOLUTE_LAUNCH } from './launch.js';

function quote(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** Core's own git calls override this setting on the command line, so that value is passed over. */
async function configuredHooks(root: string): Promise<string | undefined> {
  const listing = await tryGit(root, ['config', '--show-scope', '--type=path', '--get-all', 'core.hooksPath']);
  return [...(listing ?? '').matchAll(/^(?!command)\w+\t(.+)$/gm)].at(-1)?.[1];
}

export async function hookOf(root: string): Promise<Target> {
  const listing = await tryGit(root, ['rev-parse', '--git-common-dir', '--show-toplevel', '--show-prefix']);
  if (!listing) throw new UserError('--hooks needs a git repository; run git init first');
  const [gitDir = '', top = '', prefix = ''] = listing.split(/\r?\n/);
  const path = resolve(top, (await configuredHooks(root)) ?? resolve(root, gitDir, 'hooks'), 'post-commit');
  const boundary = [gitDir, top]
    .map((folder) => realpathSync.native(resolve(root, folder)))
    .find((folder) => relativeInside(folder, path) !== undefined);
  if (!boundary) throw new UserError(`other repositories may share ${path}; add "spangraph index" to it yourself`);
  const { command, args } = ABSOLUTE_LAUNCH;
  const words = [command, ...args, 'index', `./${prefix}`].map(quote).join(' ');
  // In the background, so that no commit waits, and without the variables that point git at this commit's index.
  const edit = shellBlock(`(unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE; ${words} >/dev/null 2>&1 &)`);
  return { path, boundary, edit, isProgram: true };
}
