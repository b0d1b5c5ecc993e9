/** `django.conf.settings` has the names of the project's settings module. */
import type { LinkedExpr, Linker, Value } from 'spangraph/framework';
import { foldersAbove, isInside } from 'spangraph/plugin';
import { Scopes, Source } from './vocabulary.js';

/** A repository may hold several projects, so the settings nearest to the asking file go first. */
export function setting(name: string, site: LinkedExpr, linker: Linker): Value | undefined {
  const modules = [Source.Named, Source.Shaped].flatMap((source) => linker.lookup(Scopes.Settings, source));
  for (const folder of foldersAbove(site.file.path)) {
    const near = modules.filter(({ file }) => isInside(file.path, folder));
    if (near.length === 0) continue;
    linker.markInferred();
    return near.map(({ type }) => linker.member(linker.evaluate(type), name, site)).find(({ origin }) => origin);
  }
  return undefined;
}
