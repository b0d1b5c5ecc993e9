import type { FileBuilder } from '../../core/extract/file-builder.js';
import type { Framework } from '../../core/plugin/language.js';

type Load = () => Promise<{ default: Framework | readonly Framework[] }>;

/**
 * A framework whose code loads with the first file that matches `hint`. That pattern must match every file that it
 * has something to say about; it spares all other files the work.
 */
export function lazyFramework(
  name: string,
  languages: readonly string[] | undefined,
  hint: RegExp,
  load: Load,
): Framework {
  let loaded: ReturnType<Load> | undefined;
  return {
    name,
    languages,
    async extract(file) {
      if (!hint.test(file.text)) return;
      loaded ??= load();
      for (const framework of [(await loaded).default].flat()) await framework.extract?.(file);
    },
  };
}

/** As `lazyFramework`, for frameworks that share a module. Each keeps its name, and `bundle` stands for them all. */
export function lazyFrameworks(
  bundle: string,
  names: readonly string[],
  languages: readonly string[],
  hint: RegExp,
  load: Load,
): Framework[] {
  let loaded: ReturnType<Load> | undefined;
  const matches = new WeakMap<FileBuilder, boolean>();
  return names.map((name) => ({
    name,
    bundle,
    languages,
    async extract(file) {
      if (!matches.has(file)) matches.set(file, hint.test(file.text));
      if (!matches.get(file)) return;
      loaded ??= load();
      const framework = [(await loaded).default].flat().find((one) => one.name === name);
      if (!framework) throw new Error(`${bundle} has no framework named ${name}`);
      await framework.extract?.(file);
    },
  }));
}
