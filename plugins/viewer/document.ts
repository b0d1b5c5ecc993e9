/** Puts the page together as one file: markup, styles, the compiled modules, cytoscape, and an export's data. */
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, posix } from 'node:path';
import { digest } from 'spangraph/plugin';

const BROWSER_FOLDERS = ['model', 'page'];
const STYLE_SHEETS = ['page.css', 'flow.css'];
const RELATIVE_IMPORT = /^((?:import|export) .* from ')(\.[^']+)(?=';$)/gm;

function read(...path: string[]): string {
  return readFileSync(join(...path), 'utf8');
}

/** The minified build drops the notice that its licence asks every copy to carry. */
function cytoscape(): string {
  const dist = dirname(createRequire(import.meta.url).resolve('cytoscape'));
  return `/*\n${read(dist, '..', 'LICENSE')}*/\n${read(dist, 'cytoscape.esm.min.mjs')}`;
}

/** Each module is a data URL in an import map, so the page needs no bundler and no second request. */
function importMap(): string {
  const modules = new Map([['cytoscape', cytoscape()]]);
  for (const folder of BROWSER_FOLDERS) {
    for (const name of readdirSync(join(import.meta.dirname, folder)).filter((file) => file.endsWith('.js'))) {
      // Nothing is relative to a data URL, so imports go by their names in the map.
      const rename = (_: string, start: string, path: string) => start + posix.join(folder, path);
      modules.set(`${folder}/${name}`, read(import.meta.dirname, folder, name).replace(RELATIVE_IMPORT, rename));
    }
  }
  const urlOf = (code: string) => `data:text/javascript;base64,${Buffer.from(code).toString('base64')}`;
  return JSON.stringify({ imports: Object.fromEntries([...modules].map(([name, code]) => [name, urlOf(code)])) });
}

/** `data` is JSON. Without it the page asks its server. */
export function pageDocument(data = ''): string {
  const imports = importMap();
  // No text of the repository can hold this, as it is a hash of that text; and the same graph gives the same file.
  const nonce = digest(imports + data);
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    "style-src 'unsafe-inline'",
    'img-src data:',
    `connect-src ${data ? "'none'" : "'self'"}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const parts: Record<string, string> = {
    policy: `<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">`,
    styles: `<style>\n${STYLE_SHEETS.map((name) => read(import.meta.dirname, 'assets', name)).join('')}</style>`,
    scripts: [
      data && `<script type="application/json" id="embedded">${data.replaceAll('<', '\\u003c')}</script>`,
      `<script type="importmap" nonce="${nonce}">${imports}</script>`,
      `<script type="module" nonce="${nonce}">import 'page/main.js';</script>`,
    ].join('\n'),
  };
  return read(import.meta.dirname, 'assets', 'page.html').replace(/<!-- (\w+) -->/g, (_, name) => parts[name] ?? '');
}
