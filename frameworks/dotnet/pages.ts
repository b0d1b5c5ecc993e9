/** Razor Pages and Blazor. A page's file gives its template, and the class beside it has a method for each verb. */
import { defineFramework, route, settings, sharedRouter } from 'spangraph/framework';

const PAGE_FILE = /(?:^|\/)(?:Areas\/([^/]+)\/)?Pages\/(.*)\.cshtml(\.cs)?$/;
const DIRECTIVE = /^\uFEFF?@page(?:[ \t]+"([^"\n]*)")?/gm;
const HANDLER = /^On(Get|Post|Put|Patch|Delete)(\w*?)(?:Async)?$/;

export default defineFramework({
  name: 'razor-pages',
  joins: 'trim',
  *extract({ path: file, source }) {
    const [, area = '', name = '', isClass] = PAGE_FILE.exec(file) ?? [];
    const path = `${area}/${name.replace(/(^|\/)Index$/, '')}`;
    const app = sharedRouter(`razor ${file.replace(/\.cs$/, '')}`);
    for (const handler of isClass ? source.symbols : []) {
      const [, method, named = ''] = (handler.kind === 'method' && HANDLER.exec(handler.name)) || [];
      if (method)
        yield route({ at: handler, app, method, path, handler, tokens: { handler: named }, isConventional: true });
    }
    for (const { 1: written = '', index } of isClass ? [] : source.text.matchAll(DIRECTIVE)) {
      const at = { start: index, end: index };
      const template = /^~?\//.test(written) ? written.replace('~', '') : `${path}/${written}`;
      if (name) yield settings({ at, app, template });
      const method = name ? 'GET' : 'PAGE';
      if (!/^@model\b/m.test(source.text)) yield route({ at, method, path: template, handler: 'file' });
    }
  },
});
