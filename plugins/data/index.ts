import type { FileBuilder, Language } from 'spangraph/language';
import { definePlugin, fileNameOf } from 'spangraph/plugin';
import { isSecretsFile } from './secrets.js';

type Format = keyof typeof import('./summaries.js');

const LOCK_FILE = /\.lock(b|file)?$|[.-]lock\.(json|ya?ml|hcl)$|^(npm-shrinkwrap\.json|go\.(work\.)?sum)$/;
/** Text files that programs read: lists of dependencies, and the input and expected output of tests. */
const DATA_TEXT = /(^|\/)((requirements|constraints|robots)[^/]*|(requirements|testdata|fixtures?)\/.*)\.txt$/;

function reader(name: Format, claims: Partial<Language>): Language {
  const load = async () => {
    const [{ readerOf }, summaries] = await Promise.all([import('./reader.js'), import('./summaries.js')]);
    return readerOf(summaries[name]);
  };
  return { name, category: 'data', calls: 'none', maxFileSize: 8_000_000, load, ...claims };
}

/** A file that is a node by its name alone, and is never opened. */
function unread(name: string, doc: string, matches: (path: string) => boolean): Language {
  const extract = (file: FileBuilder) => {
    file.doc = doc;
  };
  return { name, category: 'data', calls: 'none', ignoresContent: true, matches, load: async () => ({ extract }) };
}

export default definePlugin({
  name: 'data',
  apiVersion: 1,
  description: 'Config and data files with a short summary; secrets and lock files by name alone',
  readers: [
    unread('secrets', 'May hold secrets, so its content is never read.', isSecretsFile),
    unread('lock-file', 'Pinned versions of dependencies; its content is not indexed.', (path) =>
      LOCK_FILE.test(fileNameOf(path)),
    ),
    reader('json', { extensions: ['.json', '.jsonc', '.json5'] }),
    reader('jsonl', { extensions: ['.jsonl', '.ndjson'] }),
    reader('yaml', { extensions: ['.yaml', '.yml'] }),
    reader('toml', { extensions: ['.toml'] }),
    reader('ini', { extensions: ['.ini', '.cfg', '.properties'], fileNames: ['.editorconfig'] }),
    reader('xml', { extensions: ['.xml', '.csproj', '.props', '.plist'] }),
    reader('csv', { extensions: ['.csv', '.tsv'] }),
    reader('lines', {
      fileNames: ['go.mod', 'go.work'],
      matches: (path) => DATA_TEXT.test(path) && !path.endsWith('CMakeLists.txt'),
    }),
  ],
});
