/** The hooks: git's, which updates the index after a commit, and Claude Code's, which checks each edit. */
import { realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { messageOf, relativeInside, UserError } from 'spangraph/plugin';
import { git, tryGit } from 'spangraph/tool';
import type { Edit } from './edit.js';
import { jsonItem } from './edit-json.js';
import { shellBlock } from './edit-text.js';
import type { Target } from './files.js';
import { ABSOLUTE_LAUNCH, LAUNCH_BY_NAME, type Launch, sharedLaunch } from './launch.js';

export const AGENT_SETTINGS = '.claude/settings.json';
/** Only a repository that is far too large for the hook takes this long. */
const AGENT_TIMEOUT_SECONDS = 5;
const AGENT_COMMAND = 'after-edit';

function quote(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** Core's own git calls override this setting on the command line, so that value is passed over. */
async function configuredHooks(root: string): Promise<string | undefined> {
  const listing = await tryGit(root, ['config', '--show-scope', '--type=path', '--get-all', 'core.hooksPath']);
  return [...(listing ?? '').matchAll(/^(?!command)\w+\t(.+)$/gm)].at(-1)?.[1];
}

/** A hook among the project's files may be committed, so it names no path of this machine. */
function committableLaunch(root: string, prefix: string): Launch {
  const launch = sharedLaunch(root, `./${prefix}`);
  return launch === ABSOLUTE_LAUNCH ? LAUNCH_BY_NAME : launch;
}

export async function hooksOf(root: string): Promise<Target[]> {
  const listing = await git(root, ['rev-parse', '--git-common-dir', '--show-toplevel', '--show-prefix']).catch(
    (error: unknown) => {
      throw new UserError(`--hooks needs a git repository (${messageOf(error)})`);
    },
  );
  const [gitDir = '', top = '', prefix = ''] = listing.split(/\r?\n/);
  const folder = resolve(top, (await configuredHooks(root)) ?? resolve(root, gitDir, 'hooks'));
  const path = join(folder, 'post-commit');
  const bounds = [gitDir, top].map((one) => realpathSync.native(resolve(root, one)));
  const boundary = bounds.find((bound) => relativeInside(bound, path) !== undefined);
  if (!boundary) throw new UserError(`other repositories may share ${path}; add "spangraph index" to it yourself`);
  const { command, args } = boundary === bounds[0] ? ABSOLUTE_LAUNCH : committableLaunch(root, prefix);
  const words = [command, ...args, 'index', `./${prefix}`].map(quote).join(' ');
  // In the background, so that no commit waits, and without the variables that point git at this commit's index.
  const edit = shellBlock(`(unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE; ${words} >/dev/null 2>&1 &)`);
  // Husky writes its folder `_` anew at every install, and has sh run the scripts beside it.
  if (basename(folder) !== '_') return [{ path, boundary, edit, isProgram: true }];
  return [
    { path: join(dirname(folder), 'post-commit'), boundary, edit },
    { path, boundary, edit, isFormer: true },
  ];
}

export function agentHook(root: string): Edit {
  const { command, args } = sharedLaunch(root);
  const launch = [command, ...args].map(quote).join(' ');
  // Claude Code shows a failure to the user or to the model, and neither should hear of one after every edit.
  const line = `cd "$CLAUDE_PROJECT_DIR" && ${launch} ${AGENT_COMMAND} || true # spangraph`;
  const hooks = [{ type: 'command', command: line, timeout: AGENT_TIMEOUT_SECONDS }];
  return jsonItem(['hooks', 'PostToolUse'], { matcher: 'Edit|MultiEdit|Write', hooks }, '|| true # spangraph');
}
