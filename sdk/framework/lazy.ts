import type { Framework } from '../../core/plugin/language.js';

/**
 * Frameworks whose code loads with the first file that matches `hint`. That pattern must match every file that one
 * of them has something to say about; it spares all other files the work.
 */
export function lazyFramework(
  name: string,
  languages: readonly string[],
  hint: RegExp,
  load: () => Promise<{ default: Framework | readonly Framework[] }>,
): Framework {
  let loaded: ReturnType<typeof load> | undefined;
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
