/** Which preludes an index should hold: those of the languages and frameworks that its files use. */
import { basename } from 'node:path';
import type { Languages } from '../extract/languages.js';
import { keys } from '../facts/keys.js';
import { POLICY_FOLDER, PRELUDE_FOLDER } from '../link/catalog.js';
import type { Framework, Prelude } from '../plugin/language.js';
import { isProjectFile } from './changes.js';
import type { StoredFacts } from './stored-facts.js';

export interface WantedPreludes {
  /** By the path under which each is indexed. */
  readonly preludes: Map<string, Prelude>;
  /** A path for each framework whose policy is in force. */
  readonly policies: string[];
}

export function wantedPreludes(facts: StoredFacts, languages: Languages): WantedPreludes {
  const names = new Set([...facts.rows.values()].filter(isProjectFile).map(({ linkLanguage }) => linkLanguage));
  const isInUse = ({ name, preludes, policy, languages: own }: Framework) =>
    (preludes || policy) &&
    (own?.some((language) => names.has(language)) ?? true) &&
    facts.publishers(keys.framework(name)).length > 0;
  const frameworks = languages.registry.all('frameworks').filter(isInUse);
  const preludes = new Map<string, Prelude>();
  for (const framework of frameworks) {
    for (const { language, url } of framework.preludes ?? []) {
      if (!languages.byName.has(language)) continue;
      names.add(language);
      preludes.set(`${PRELUDE_FOLDER}${language}/${framework.name}/${basename(url.pathname)}`, { language, url });
    }
  }
  for (const name of names) for (const used of languages.byName.get(name)?.uses ?? []) names.add(used);
  // Languages may share a prelude, which must then be indexed once, under the same path whoever needs it.
  const owners = new Map<string, string>();
  for (const { name, preludes: own = [] } of languages.byName.values()) {
    for (const url of own) {
      const language = owners.get(url.href) ?? name;
      owners.set(url.href, language);
      if (names.has(name)) preludes.set(`${PRELUDE_FOLDER}${language}/${basename(url.pathname)}`, { url, language });
    }
  }
  return { preludes, policies: frameworks.filter(({ policy }) => policy).map(({ name }) => POLICY_FOLDER + name) };
}
