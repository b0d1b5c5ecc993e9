/** Works out a project's plugins and settings: defaults < user config < project config < environment < flags. */
import { realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { discoverPlugins, resolveModuleUrl, versionOfPlugin } from '../plugin/discovery.js';
import type { Plugin } from '../plugin/manifest.js';
import { readParameter } from '../plugin/parameter.js';
import { configurePlugin, importPlugin, type LoadedPlugin, type PluginSpec, Registry } from '../plugin/registry.js';
import { droppedWarnings } from '../plugin/requirements.js';
import { flagOf, type Setting, Settings, variableOf } from '../plugin/setting.js';
import { resolveInside } from '../scan/boundary.js';
import { isOnNetwork } from '../store/database.js';
import { messageOf, UsageError } from '../util/errors.js';
import { digest } from '../util/hash.js';
import { suggest } from '../util/near.js';
import { coreSettings } from './core-settings.js';
import { type Environment, editConfig, PROJECT_CONFIG, type RawConfig, readConfig, userConfigPath } from './files.js';

export interface ConfigureOptions {
  /** The folders that hold built-in plugins. */
  readonly builtIns: readonly URL[];
  /** Settings by name, which win over all others. */
  readonly settings?: RawConfig;
  readonly env?: Environment;
  /** Honour the project's whole config this once. */
  readonly trust?: boolean;
}

export interface Configuration {
  /** The real path of the project. */
  readonly root: string;
  readonly outDir: string;
  readonly registry: Registry;
  readonly settings: Settings;
  /** Every setting in force: core's and the plugins'. */
  readonly definitions: readonly Setting[];
  /** The part of the project's config that needs trust. */
  readonly gated: RawConfig;
  readonly isTrusted: boolean;
  readonly disabled: readonly string[];
  /** One line for each plugin that could not be loaded. */
  readonly failures: readonly string[];
  /** What the user should know: those failures, missing services, and settings that were ignored. */
  readonly warnings: readonly string[];
}

interface Candidate {
  readonly manifest: Plugin;
  readonly spec: PluginSpec;
}

function projectRoot(dir: string): string {
  const stats = statSync(dir, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) {
    throw new UsageError(`${resolve(dir)} ${stats ? 'is not a folder' : 'does not exist'}; name the project's folder`);
  }
  return realpathSync.native(dir);
}

function trustHash(gated: RawConfig): string {
  return digest(
    JSON.stringify(
      Object.keys(gated)
        .sort()
        .map((key) => [key, gated[key]]),
    ),
  );
}

/** Records or withdraws trust in the gated settings of a project, as they are now. */
export function setTrust({ root, gated }: Configuration, isTrusted: boolean): Promise<void> {
  return editConfig(userConfigPath(), ['trusted', root], isTrusted ? trustHash(gated) : undefined);
}

/** The value of a setting from flags or the environment. */
function overrideOf({ name, parameter, variables = [] }: Setting, options: ConfigureOptions): unknown {
  const flag = options.settings?.[name];
  if (flag !== undefined) return readParameter(parameter, flag, flagOf(name));
  const env = options.env ?? process.env;
  const variable = [variableOf(name), ...variables].find((candidate) => env[candidate]);
  return variable && readParameter(parameter, env[variable], variable);
}

function settingsOf(plugins: readonly Candidate[]): Setting[] {
  const all = [...Object.values(coreSettings), ...plugins.flatMap(({ manifest }) => manifest.settings ?? [])];
  return [...new Map(all.map((setting) => [setting.name, setting])).values()];
}

/** The keys that need trust. An unknown key is among them only if the config lists plugins, which may define it. */
function gatedPart(config: RawConfig, known: readonly Setting[]): RawConfig {
  const needsTrust = (key: string) => {
    const setting = known.find(({ name }) => name === key);
    return setting ? !setting.isSafe : key === 'options' || 'plugins' in config;
  };
  return Object.fromEntries(Object.entries(config).filter(([key]) => needsTrust(key)));
}

/** If one plugin fails to load, the others still do. Each list comes with the folder that its paths start from. */
async function loadDeclared(lists: readonly [unknown, string][], failures: string[]): Promise<Candidate[]> {
  const loaded: Candidate[] = [];
  for (const [list, base] of lists) {
    for (const specifier of Array.isArray(list) ? list.filter((item) => typeof item === 'string') : []) {
      try {
        const url = await resolveModuleUrl(specifier, base);
        loaded.push({ manifest: await importPlugin(url, specifier), spec: { url, version: versionOfPlugin(url) } });
      } catch (error) {
        failures.push(messageOf(error).replace(/^(plugin )?/, 'plugin '));
      }
    }
  }
  return loaded;
}

/** Checks config files by path, and merges them in order. */
async function mergeConfigs(
  configs: readonly [string, RawConfig][],
  plugins: readonly Candidate[],
  hasFailures: boolean,
) {
  const manifests = plugins.map(({ manifest }) => manifest);
  const values: RawConfig = {};
  const options: RawConfig = {};
  for (const [path, config] of configs.filter(([, config]) => Object.keys(config).length > 0)) {
    // The options of a plugin that failed to load have no schema; its failure is the message that helps.
    if (hasFailures && config.options) {
      config.options = Object.fromEntries(
        Object.entries(config.options).filter(([key]) => manifests.some(({ name }) => name === key)),
      );
    }
    const { checkConfig } = await import('./schema.js');
    const checked = checkConfig(config, path, settingsOf(plugins), manifests);
    Object.assign(values, checked);
    Object.assign(options, checked.options);
  }
  return { values, options };
}

function activate(
  candidates: readonly Candidate[],
  options: RawConfig,
  root: string,
  failures: string[],
): LoadedPlugin[] {
  return candidates.flatMap(({ manifest, spec }) => {
    try {
      return configurePlugin(manifest, { ...spec, options: options[manifest.name] }, root);
    } catch (error) {
      failures.push(`plugin ${manifest.name} rejected its options: ${messageOf(error)}`);
      return [];
    }
  });
}

export async function configure(dir: string, options: ConfigureOptions): Promise<Configuration> {
  const root = projectRoot(dir);
  const userPath = userConfigPath(options.env);
  const { trusted, ...user } = await readConfig(userPath);
  const whole = await readConfig(resolveInside(root, PROJECT_CONFIG));
  const builtIns = await Promise.all(
    discoverPlugins(options.builtIns).map(async (url) => ({ manifest: await importPlugin(url), spec: { url } })),
  );

  const gated = gatedPart(whole, settingsOf(builtIns));
  const isTrusted = options.trust === true || (trusted as RawConfig | undefined)?.[root] === trustHash(gated);
  const ignored = isTrusted ? [] : Object.keys(gated);
  const project = Object.fromEntries(Object.entries(whole).filter(([key]) => !ignored.includes(key)));

  const failures: string[] = [];
  const declared = await loadDeclared(
    [
      [user.plugins, dirname(userPath)],
      [project.plugins, root],
      [overrideOf(coreSettings.plugins, options), process.cwd()],
    ],
    failures,
  );
  const byName = new Map([...builtIns, ...declared].map((plugin) => [plugin.manifest.name, plugin]));
  const candidates = [...byName.values()];
  const definitions = settingsOf(candidates);
  const merged = await mergeConfigs(
    [
      [userPath, user],
      [join(root, PROJECT_CONFIG), project],
    ],
    candidates,
    failures.length > 0,
  );
  const settings = new Settings(
    Object.fromEntries(
      definitions.map((setting) => [setting.name, overrideOf(setting, options) ?? merged.values[setting.name]]),
    ),
  );

  const disabled = settings.get(coreSettings.disable);
  const frameworks = candidates.flatMap(({ manifest }) => manifest.frameworks ?? []);
  const names = new Set([...byName.keys(), ...frameworks.flatMap(({ name, bundle = name }) => [name, bundle])]);
  const stray = failures.length === 0 && disabled.find((name) => !names.has(name));
  if (stray) throw new UsageError(`disable: no plugin is named ${stray}; ${suggest(stray, [...names])}`);
  const enabled = candidates.filter(({ manifest }) => !disabled.includes(manifest.name));
  const registry = new Registry(root, activate(enabled, merged.options, root, failures), disabled);

  const warnings = [...failures, ...droppedWarnings(registry.dropped)];
  if (ignored.length > 0) {
    warnings.push(
      `ignored ${ignored.join(', ')} in the untrusted ${PROJECT_CONFIG}; to allow, run: spangraph trust ${root}`,
    );
  }
  const outDir = resolve(root, settings.get(coreSettings.outDir));
  if (isOnNetwork(outDir))
    warnings.push(`${outDir} is on a network mount, where SQLite is not safe; set --out-dir to a local folder`);
  return { root, outDir, registry, settings, definitions, gated, isTrusted, disabled, failures, warnings };
}
