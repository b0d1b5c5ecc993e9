import type { FileBuilder, Language } from 'spangraph/language';
import { definePlugin, fileNameOf } from 'spangraph/plugin';
import type { Summary } from './reader.js';
import { isSecretsFile } from './secrets.js';

const simple = (name: 'json' | 'jsonl' | 'ini' | 'xml' | 'lines') => async () => (await import('./summaries.js'))[name];

const LOCK_FILE = /\.lock(b|file)?$|[.-]lock\.(json|ya?ml|hcl)$|^(npm-shrinkwrap\.json|go\.(work\.)?sum)$/;
/** Text files that programs read: lists of dependencies, and the input and expected output of tests. */
const DATA_TEXT = /(^|\/)((requirements|constraints|robots)[^/]*|(requirements|testdata|fixtures?)\/.*)\.txt$/;

function reader(
  name: string,
  summarizer: () => Promise<(text: string) => Summary>,
  claims: Partial<Language>,
): Language {
  const load = async () => (await import('./reader.js')).readerOf(await summarizer());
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
    reader('json', simple('json'), { extensions: ['.json', '.jsonc', '.json5'] }),
    reader('jsonl', simple('jsonl'), { extensions: ['.jsonl', '.ndjson'] }),
    reader('yaml', async () => (await import('./yaml.js')).yaml, { extensions: ['.yaml', '.yml'] }),
    reader('toml', async () => (await import('./toml.js')).toml, { extensions: ['.toml'] }),
    reader('ini', simple('ini'), { extensions: ['.ini', '.cfg', '.properties'], fileNames: ['.editorconfig'] }),
    reader('xml', simple('xml'), { extensions: ['.xml', '.csproj', '.props', '.plist'] }),
    reader('csv', async () => (await import('./csv.js')).csv, { extensions: ['.csv', '.tsv'] }),
    reader('lines', simple('lines'), {
      fileNames: ['go.mod', 'go.work'],
      matches: (path) => DATA_TEXT.test(path) && !path.endsWith('CMakeLists.txt'),
    }),
  ],
});
