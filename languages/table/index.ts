import type { Grammar, Language } from 'spangraph/language';
import { definePlugin } from 'spangraph/plugin';
import { addedRows, type Options, optionsSchema } from './options.js';
import type { Row } from './row.js';
import { APPLICATION_ROWS } from './rows/application.js';
import { BUILD_ROWS } from './rows/build.js';
import { FUNCTIONAL_ROWS } from './rows/functional.js';
import { LISP_ROWS } from './rows/lisp.js';
import { SCRIPTING_ROWS } from './rows/scripting.js';
import { SYSTEMS_ROWS } from './rows/systems.js';

const ROWS: readonly Row[] = [
  ...APPLICATION_ROWS,
  ...BUILD_ROWS,
  ...FUNCTIONAL_ROWS,
  ...LISP_ROWS,
  ...SCRIPTING_ROWS,
  ...SYSTEMS_ROWS,
];

const TEST_PATH = /(^|\/)specs?\/|[._-](spec|SUITE)\.\w+$|(Tests?|Spec)\.\w+$|\.t(\.sol)?$/;

function grammarOf({ name, grammar, baseline }: Row, path?: string): Grammar {
  return { name: grammar ?? name, baseline, path };
}

function languageOf(row: Row, path?: string): Language {
  const { name, category, extensions, fileNames, shebangs, recognizes } = row;
  return {
    name,
    category,
    extensions,
    fileNames,
    shebangs,
    ...(recognizes && { recognizes: (text: string) => new RegExp(recognizes, 'm').test(text) }),
    isTestPath: (file, isByDefault) => isByDefault || (category !== 'document' && TEST_PATH.test(file)),
    calls: row.calls ? 'same-file' : 'none',
    load: async () => (await import('./language.js')).implement(row, grammarOf(row, path)),
  };
}

export default definePlugin({
  name: 'table',
  apiVersion: 1,
  description: 'The long tail of languages from one table: definitions, spans, imports and calls within a file.',
  languages: ROWS.map((row) => languageOf(row)),
  options: optionsSchema,
  configure: (options, { root }) => ({
    languages: addedRows(options as Options | undefined, root).map(({ row, path }) => languageOf(row, path)),
  }),
});
