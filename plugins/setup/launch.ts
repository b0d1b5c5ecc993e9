/** The command that starts this very installation. */
import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, isAbsolute, join } from 'node:path';

export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
}

const CLI = join(dirname(createRequire(import.meta.url).resolve('spangraph/package.json')), 'dist', 'cli.js');
const LOCAL_CLI = 'node_modules/spangraph/dist/cli.js';

export const ABSOLUTE_LAUNCH: Launch = { command: process.execPath, args: [CLI] };

/** npm empties this folder as it likes. */
export const IS_TEMPORARY = /[\\/]_npx[\\/]/.test(CLI);

function realPathOf(path: string): string | undefined {
  try {
    return realpathSync(path);
  } catch {
    return undefined;
  }
}

function isOnPath(): boolean {
  // npm adds its .bin folders only while it runs something, and a client cannot start Windows' .cmd files.
  const folders = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((one) => isAbsolute(one) && !/[\\/]\.bin$/.test(one));
  const first = folders.map((folder) => realPathOf(join(folder, 'spangraph'))).find(Boolean);
  return process.platform !== 'win32' && first === realPathOf(CLI);
}

export const LAUNCH_BY_NAME: Launch = { command: 'spangraph', args: [] };

function isInstalledIn(root: string): boolean {
  return realPathOf(join(root, LOCAL_CLI)) === realPathOf(CLI);
}

/** For a file that a team may share: free of this machine's paths if that can work. `base` is the project's folder. */
export function sharedLaunch(root: string, base = ''): Launch {
  if (isInstalledIn(root)) return { command: 'node', args: [base + LOCAL_CLI] };
  return isOnPath() ? LAUNCH_BY_NAME : ABSOLUTE_LAUNCH;
}

/**
 * For a client that starts servers in whatever folder the user is in. Node looks for the package from there upwards.
 * The last word stands where a script's path would, and ends Node's own flags.
 */
export function launchFromAnywhere(root: string): Launch {
  if (!isInstalledIn(root)) return sharedLaunch(root);
  return { command: 'node', args: ['-e', "import('spangraph/cli')", 'spangraph'] };
}
