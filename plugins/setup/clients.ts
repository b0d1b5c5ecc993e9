/** Where each MCP client keeps its servers, and what shows that it is in use. */
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { digest } from 'spangraph/plugin';
import type { Edit } from './edit.js';
import { jsonEntry } from './edit-json.js';
import { tomlEntry } from './edit-toml.js';
import type { CLIENT_NAMES } from './index.js';
import { ABSOLUTE_LAUNCH, type Launch, launchFromAnywhere, sharedLaunch } from './launch.js';

export type ClientName = (typeof CLIENT_NAMES)[number];

export interface Client {
  /** Relative to the project, or absolute for a client that has no project file. */
  readonly config: string;
  /** Where an earlier `init` may have written the entry instead. */
  readonly otherConfigs?: readonly string[];
  /** Absolute paths, any of which shows that the client is in use. */
  readonly signs: readonly string[];
  readonly edit: Edit;
}

const NAME = 'spangraph';
// biome-ignore lint/suspicious/noTemplateCurlyInString: the editor expands it
const WORKSPACE = '${workspaceFolder}/';

/** An MSIX package sees a private copy of the application data, and misses what is written to the usual one. */
function packagedDataFolders(): string[] {
  const packages = join(process.env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'Packages');
  return (existsSync(packages) ? readdirSync(packages) : [])
    .filter((name) => name.startsWith('Claude_'))
    .map((name) => join(packages, name, 'LocalCache', 'Roaming'))
    .filter((folder) => existsSync(join(folder, 'Claude')));
}

/** The first is the one that the application reads. */
export function desktopConfigs(platform = process.platform): string[] {
  const { APPDATA, XDG_CONFIG_HOME } = process.env;
  const folders: Record<string, string> = {
    darwin: join(homedir(), 'Library', 'Application Support'),
    win32: APPDATA || join(homedir(), 'AppData', 'Roaming'),
  };
  const folder = folders[platform] ?? (XDG_CONFIG_HOME || join(homedir(), '.config'));
  const packaged = platform === 'win32' ? packagedDataFolders() : [];
  return [...packaged, folder].map((data) => join(data, 'Claude', 'claude_desktop_config.json'));
}

export function serverEntry({ command, args }: Launch, serveArgs: readonly string[]) {
  return { command, args: [...args, 'serve', ...serveArgs] };
}

/** A project's file never names its folder: in a clone or a worktree it must serve that copy, and not this one. */
export function clientsOf(root: string, flags: readonly string[]): Record<ClientName, Client> {
  const entry = serverEntry(launchFromAnywhere(root), flags);
  const editorEntry = serverEntry(sharedLaunch(root, WORKSPACE), flags);
  const signs = (folder: string, ...files: string[]) => [
    join(homedir(), folder),
    ...[folder, ...files].map((name) => join(root, name)),
  ];
  const [desktopConfig = '', ...otherConfigs] = desktopConfigs();
  // One file serves all of a user's projects, so each has an entry of its own.
  const desktopName = `${NAME}-${basename(root)
    .replace(/[^\w-]/g, '')
    .slice(0, 20)}-${digest(root).slice(0, 4)}`;
  return {
    'claude-code': {
      config: '.mcp.json',
      signs: signs('.claude', '.mcp.json', 'CLAUDE.md'),
      edit: jsonEntry('mcpServers', NAME, entry),
    },
    'claude-desktop': {
      config: desktopConfig,
      otherConfigs,
      signs: [dirname(desktopConfig)],
      edit: jsonEntry('mcpServers', desktopName, serverEntry(ABSOLUTE_LAUNCH, [root, ...flags])),
    },
    cursor: { config: '.cursor/mcp.json', signs: signs('.cursor'), edit: jsonEntry('mcpServers', NAME, editorEntry) },
    vscode: {
      config: '.vscode/mcp.json',
      signs: signs('.vscode'),
      edit: jsonEntry('servers', NAME, { type: 'stdio', ...editorEntry }),
    },
    codex: { config: '.codex/config.toml', signs: signs('.codex'), edit: tomlEntry('mcp_servers', NAME, entry) },
    gemini: {
      config: '.gemini/settings.json',
      signs: signs('.gemini', 'GEMINI.md'),
      edit: jsonEntry('mcpServers', NAME, entry),
    },
  };
}

/** With no sign of any, it is `.mcp.json`, which several clients read. */
export function detect(clients: Record<ClientName, Client>): ClientName[] {
  const found = (Object.keys(clients) as ClientName[]).filter((name) => clients[name].signs.some(existsSync));
  return found.length > 0 ? found : ['claude-code'];
}
