import type { SemanticBackend } from 'spangraph/backend';
import { startIsolated } from 'spangraph/backend';
import { definePlugin, resolveModuleUrl } from 'spangraph/plugin';

/** `module:export`, or a path alone for its default export. */
const CHOICE = /^(.+):([\w$]+)$|^[./].|\.[cm]?js$/;

const backend: SemanticBackend = {
  name: 'module:export',
  accepts: (choice) => CHOICE.test(choice),
  async start({ root, choice, model, signal }) {
    const [, specifier = choice, exportName = 'default'] = CHOICE.exec(choice) ?? [];
    const url = await resolveModuleUrl(specifier, root);
    const running = await startIsolated({ url, exportName, options: { root, model } }, 'child_process', signal);
    return { ...running, model: `${choice} ${running.model ?? model ?? ''}`.trim() };
  },
};

export default definePlugin({
  name: 'module-backend',
  apiVersion: 1,
  description: "Runs a user's own module as a semantic backend, in a process of its own",
  backends: [backend],
});
