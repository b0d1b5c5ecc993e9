/** Files of translations: which key a sentence stands under. */
import { getLocation } from 'jsonc-parser';
import { extensionOf, fileNameOf } from 'spangraph/plugin';
import type { IndexedFile } from 'spangraph/tool';

/** These hold nothing but messages. */
const MESSAGES_ONLY = /\.(pot?|xlf|xliff|resx|arb|strings|ftl)$|(^|\/)strings\.xml$/;
/** These may hold messages, and nothing in their path need say so. */
const DATA = /\.(json[c5]?|ya?ml|properties|toml|ini)$/;
/** Code is a catalog only where it is filed under a language, as in `lang/en/auth.php` and `i18n/de.ts`. */
const IN_CODE =
  /(^|\/)(lang(uage)?s?|locales?|i18n|l10n|translations?|messages)\/(.+\/)?[a-z]{2}([-_][A-Za-z]{2,4})?(\/.+)?\.(php|[cm]?[jt]s)$/;

export function isCatalog({ path }: IndexedFile): boolean {
  return MESSAGES_ONLY.test(path) || DATA.test(path) || IN_CODE.test(path);
}

/** The steps of a key, outermost first. A gettext key is one step: the sentence in the language of the source. */
type KeyReader = (text: string, offset: number) => string[] | Promise<string[]>;

const inJson: KeyReader = (text, offset) => getLocation(text, offset).path.filter((step) => typeof step === 'string');

const inYaml: KeyReader = async (text, offset) => {
  const { isMap, isNode, parseDocument } = await import('yaml');
  const steps: string[] = [];
  for (let node: unknown = parseDocument(text, { uniqueKeys: false }).contents; isMap(node); ) {
    const pair = node.items.findLast(({ key }) => isNode(key) && (key.range?.[0] ?? 0) <= offset);
    if (pair) steps.push(String(pair.key));
    node = pair?.value;
  }
  return steps;
};

/** Nested arrays of PHP and objects of JavaScript. */
const inLiteral: KeyReader = (text, offset) => {
  const tokens = /\/\/.*|\/\*[\s\S]*?\*\/|(?:(["'`])((?:\\.|(?!\1)[^\\])*)\1|(\w+))(\s*(?:=>|:))?|[[\](){}]/g;
  const steps = [''];
  for (const { 0: token, 2: quoted, 3: bare, 4: arrow, index } of text.matchAll(tokens)) {
    if (index > offset) break;
    if (arrow) steps[steps.length - 1] = quoted ?? bare ?? '';
    else if ('[({'.includes(token)) steps.push('');
    else if ('])}'.includes(token) && steps.length > 1) steps.pop();
  }
  return steps.filter(Boolean);
};

/** The last match of a global pattern that starts at or before an offset. */
function lastBefore(text: string, offset: number, pattern: RegExp): RegExpExecArray | undefined {
  return [...text.matchAll(pattern)].findLast(({ index }) => index <= offset);
}

const inGettext: KeyReader = (text, offset) => {
  const quoted = lastBefore(text, offset, /^msgid ((?:".*"\s*)+)/gm)?.[1] ?? '';
  return [
    quoted
      .trim()
      .slice(1, -1)
      .replace(/"\s*\n\s*"/g, '')
      .replace(/\\[nt]/g, ' '),
  ];
};

const inXml: KeyReader = (text, offset) => {
  const unit = lastBefore(text, offset, /<(?:trans-unit|unit|data|string|plurals)\s[^>]*>/g)?.[0] ?? '';
  return [/\s(?:resname|name)="([^"]+)"/.exec(unit)?.[1] ?? /\sid="([^"]+)"/.exec(unit)?.[1] ?? ''];
};

const inAssignments: KeyReader = (text, offset) => [
  lastBefore(text, offset, /^[ \t]*"?([\w.-]+)"?[ \t]*[=:]/gm)?.[1] ?? '',
];

const READERS: readonly [RegExp, KeyReader][] = [
  [/^\.(json|arb)/, inJson],
  [/^\.ya?ml$/, inYaml],
  [/^\.pot?$/, inGettext],
  [/^\.(xlf|xliff|resx|xml)$/, inXml],
  [/^\.(php|[cm]?[jt]s)$/, inLiteral],
];

/** What code may write to ask for the message at an offset: keys, and sentences that serve as keys. */
export async function keysAt({ path }: IndexedFile, text: string, offset: number): Promise<string[][]> {
  const extension = extensionOf(path);
  const read = READERS.find(([extensions]) => extensions.test(extension))?.[1] ?? inAssignments;
  const steps = (await read(text, offset)).filter(Boolean);
  // Laravel's keys start with the name of their file.
  if (extension === '.php') steps.unshift(fileNameOf(path).slice(0, -extension.length));
  const original = /^\.xli?ff?$/.test(extension) && lastBefore(text, offset, /<source>([\s\S]*?)<\/source>/g)?.[1];
  return [steps, original ? [original.replace(/<[^>]*>/g, '{}').trim()] : []].filter((key) => key.length > 0);
}
