import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CONTRIBUTION_KINDS, type Configuration, defineCommand, parameter } from 'spangraph/plugin';

const KEYWORD = 'spangraph-plugin';

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => !name.startsWith('.'));
  } catch {
    return [];
  }
}

/** Told by name or keyword, without running any of their code. */
function installedPlugins(root: string): string[] {
  const modules = join(root, 'node_modules');
  const packages = namesIn(modules).flatMap((name) =>
    name.startsWith('@') ? namesIn(join(modules, name)).map((inner) => `${name}/${inner}`) : name,
  );
  return packages.filter((name) => {
    try {
      return (
        name.includes(KEYWORD) ||
        JSON.parse(readFileSync(join(modules, name, 'package.json'), 'utf8')).keywords?.includes(KEYWORD)
      );
    } catch {
      return false;
    }
  });
}

function survey({ root, registry, settings, gated, isTrusted, disabled, failures }: Configuration) {
  const listOf = (value: unknown) => (Array.isArray(value) ? value.map(String) : []);
  const declared = [...listOf(gated.plugins), ...listOf(settings.values.plugins)];
  const loaded = registry.plugins.map(({ manifest, configured, spec }) => {
    const counts = CONTRIBUTION_KINDS.map(
      (kind) => [kind, (manifest[kind]?.length ?? 0) + (configured[kind]?.length ?? 0)] as const,
    );
    const contributes = Object.fromEntries(counts.filter(([, count]) => count > 0));
    return {
      name: manifest.name,
      built_in: spec.version === undefined,
      description: manifest.description ?? '',
      contributes,
    };
  });
  const undeclared = installedPlugins(root).filter((name) => !declared.some((specifier) => specifier.startsWith(name)));
  return {
    loaded,
    disabled,
    dropped: registry.dropped,
    untrusted: isTrusted ? [] : listOf(gated.plugins),
    failed: failures,
    undeclared,
  };
}

export const pluginsCommand = defineCommand({
  name: 'plugins',
  description: 'Lists plugins: loaded, disabled, untrusted, failed, and installed but not declared',
  input: { dir: parameter.text("The project's folder"), as_json: parameter.flag('Answer in JSON') },
  async run({ configuration, print }, { as_json }) {
    const found = survey(configuration);
    const width = Math.max(...found.loaded.map(({ name }) => name.length));
    const groups: [string, readonly string[]][] = [
      [
        'loaded',
        found.loaded.map(
          ({ name, built_in, description }) => `${name.padEnd(width)}  ${built_in ? '' : '(declared) '}${description}`,
        ),
      ],
      ['disabled', found.disabled],
      ['off, for want of a service', found.dropped.map(({ name, service }) => `${name} needs ${service}`)],
      [`untrusted; to load them, run: spangraph trust ${configuration.root}`, found.untrusted],
      ['failed', found.failed],
      ['installed but not declared; add them to "plugins" in spangraph.config.json', found.undeclared],
    ];
    const text = groups.filter(([, rows]) => rows.length > 0).map(([title, rows]) => [title, ...rows].join('\n  '));
    print(as_json ? JSON.stringify(found) : text.join('\n'));
    return 0;
  },
});
