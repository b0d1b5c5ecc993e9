/** Binds the names that a file's imports bring. */
import { type Expr, type SyntaxNode, x } from 'spangraph/language';
import type { Source } from './source.js';

/** What a package is called by convention: `yaml` for `gopkg.in/yaml.v3`, `redis` for `…/go-redis/v9`. */
function likelyNames(path: string): string[] {
  const parts = path.split('/');
  const count = /^v([2-9]|\d\d+)$/.test(parts.at(-1) ?? '') ? 2 : 1;
  return parts.slice(-count).map((part) => part.replace(/^go-|[-.]go$|\.v\d+$/g, '').replaceAll('-', ''));
}

export function readImports(source: Source, root: SyntaxNode): void {
  const { file, imports } = source;
  const unnamed: Expr[] = [];
  let end = 0;
  for (const declaration of root.childrenOfType('import_declaration')) {
    end = declaration.end;
    for (const spec of declaration.descendants('import_spec')) {
      const path = spec.field('path')?.text.slice(1, -1);
      if (!path) continue;
      const module = x.module(path);
      const alias = spec.field('name')?.text;
      file.imports(path, spec, module);
      if (alias === '.') source.within.push(module);
      else if (alias === undefined) unnamed.push(module);
      else if (alias !== '_') imports.set(alias, module);
    }
  }
  // Paths that end in their package's name go first, so that a guess never takes a name from them.
  const isPlain = ({ name }: Expr) => Number(name.endsWith(likelyNames(name)[0] ?? ''));
  for (const module of unnamed.sort((a, b) => isPlain(b) - isPlain(a))) {
    // Go rejects an unused import, so a name that the file never spells is not the package's.
    const name = likelyNames(module.name).find((one) => !imports.has(one) && file.text.includes(`${one}.`, end));
    if (name) imports.set(name, module);
    else if (module.name !== 'C') source.misnamedImports.push(module);
  }
}
