#!/usr/bin/env node
/** The `spangraph` command. */
import { BUILT_INS } from './built-ins.js';
import { configure, setTrust } from './core/config/configure.js';
import { discoverPlugins } from './core/plugin/discovery.js';
import { Registry } from './core/plugin/registry.js';
import { Project } from './core/project/project.js';
import { servicesFor } from './core/project/services.js';
import { tuneEngine } from './core/util/tune-engine.js';
import { main } from './plugins/cli/main.js';

tuneEngine();
const exitCode = await main(process.argv.slice(2), {
  builtIns: () => Registry.load({ root: '', plugins: discoverPlugins(BUILT_INS).map((url) => ({ url })) }),
  configure: (dir, options) => configure(dir, { ...options, builtIns: BUILT_INS }),
  open: Project.open,
  servicesFor,
  setTrust,
  configSchema: async ({ definitions, registry }) =>
    (await import('./core/config/schema.js')).configJsonSchema(
      definitions,
      registry.plugins.map(({ manifest }) => manifest),
    ),
});
// A plugin may have left a timer or a socket open, so leave as soon as the output is flushed.
process.stdout.write('', () => process.exit(exitCode));
