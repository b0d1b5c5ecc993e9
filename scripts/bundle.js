// Node takes about a millisecond to load a module, and every command and every worker starts with hundreds. So the
// modules that every start needs are joined into one file, and each language's or framework's into another. Their own
// files become re-exports, so that every path still gives the same module.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { build } from 'rolldown';

const DIST = resolve('dist');

function pathOf(specifier, importer) {
  if (specifier.startsWith('spangraph/')) return join(DIST, 'sdk', specifier.slice('spangraph/'.length), 'index.js');
  return specifier.startsWith('.') && resolve(dirname(importer), specifier);
}
const nameOf = (path) => relative(DIST, path).split(sep).join('/');

function staticImports(path) {
  const statements = readFileSync(path, 'utf8').matchAll(/^(?:import|export) [^;]*?from '([^']+)';/gm);
  return [...statements].map(([, specifier]) => pathOf(specifier, path)).filter(Boolean);
}

/** The chunk of each module that is joined. */
function planChunks(pluginFolders) {
  const manifests = pluginFolders
    .flatMap((folder) => readdirSync(join(DIST, folder)).map((name) => join(DIST, folder, name, 'index.js')))
    .filter(existsSync);
  const start = new Set([...staticImports(join(DIST, 'cli.js')), ...manifests]);
  for (const path of start) for (const imported of staticImports(path)) start.add(imported);

  const chunks = new Map([...start].map((path) => [path, 'start']));
  for (const folder of ['sdk', 'languages', 'frameworks']) {
    for (const entry of readdirSync(join(DIST, folder), { recursive: true })) {
      const path = join(DIST, folder, entry);
      const isJoined = path.endsWith('.js') && !path.endsWith('worker.js') && !start.has(path);
      if (isJoined) chunks.set(path, `${folder}-${entry.split(sep)[0]}`);
    }
  }
  return chunks;
}

export async function bundle(pluginFolders) {
  const chunks = planChunks(pluginFolders);
  await build({
    input: Object.fromEntries([...chunks.keys()].sort().map((path) => [nameOf(path).slice(0, -'.js'.length), path])),
    platform: 'node',
    treeshake: false,
    logLevel: 'silent',
    plugins: [
      {
        name: 'in-place',
        resolveId(specifier, importer) {
          if (!importer) return null;
          const path = pathOf(specifier, importer);
          if (!path) return { id: specifier, external: true };
          return chunks.has(path) ? path : { id: `../${nameOf(path)}`, external: 'absolute' };
        },
        load: (path) => ({
          code: readFileSync(path, 'utf8')
            .replace(/^\/\/# sourceMappingURL=.*/m, '')
            // Code finds its preludes, assets and workers from where it was written.
            .replaceAll('import.meta.url', `new URL(${JSON.stringify(`../${nameOf(path)}`)}, import.meta.url).href`),
          map: readFileSync(`${path}.map`, 'utf8'),
        }),
      },
    ],
    makeAbsoluteExternalsRelative: false,
    output: {
      dir: DIST,
      chunkFileNames: 'joined/[name].js',
      // Node reads these only under --enable-source-maps, so they cost a start nothing.
      sourcemap: true,
      sourcemapExcludeSources: true,
      minifyInternalExports: false,
      hoistTransitiveImports: false,
      codeSplitting: {
        includeDependenciesRecursively: false,
        groups: [{ name: (path) => chunks.get(path) ?? 'start' }],
      },
    },
  });
}
