import { defineCommand, definePlugin, parameter } from 'spangraph/plugin';
import { serverService } from 'spangraph/tool';

export const CLIENT_NAMES = ['claude-code', 'claude-desktop', 'cursor', 'vscode', 'codex', 'gemini'] as const;

export const INIT_PARAMETERS = {
  dir: parameter.text("The project's folder"),
  client: parameter.list('The clients to set up; by default, those found here', CLIENT_NAMES),
  print: parameter.flag('Print an entry for any other client, and write nothing'),
  dry_run: parameter.flag('Say what would change, and write nothing'),
  instructions: parameter.flag('--no-instructions leaves AGENTS.md, CLAUDE.md and skills alone').default(true),
  hooks: parameter.flag('Update the index after each commit'),
  agent_hooks: parameter.flag('Tell Claude Code after each edit what it broke'),
  index: parameter.flag('--no-index leaves the first build to the server').default(true),
  remove: parameter.flag('Undo what init wrote'),
};

const init = defineCommand({
  name: 'init',
  description: "Adds spangraph to your coding agents' configs, and indexes the project",
  input: INIT_PARAMETERS,
  makesProjectHere: true,
  requires: [serverService],
  run: async (context, input) => (await import('./init.js')).init(context, input),
});

const afterEdit = defineCommand({
  name: 'after-edit',
  description: 'Tells Claude Code what its last edit broke; init --agent-hooks has it run',
  input: {},
  run: async (context) => (await import('./agent-hook.js')).afterEdit(context),
});

export default definePlugin({
  name: 'setup',
  apiVersion: 1,
  description: 'Sets up MCP clients',
  commands: [init, afterEdit],
});
