/** Bytes to facts: a pure function of one file's path and content, and of the plugins. */

import { encodeFacts } from '../facts/encode.js';
import { publishedKeys } from '../facts/keys.js';
import type { Framework, Language, WrapperArgument } from '../plugin/language.js';
import type { Registry } from '../plugin/registry.js';
import { isTestPathByDefault } from '../plugin/tests.js';
import { decodeText, encodingOf, isBinary, isMinified } from '../scan/decode.js';
import { isGenerated } from '../scan/generated.js';
import { searchRecordOf } from '../search/terms.js';
import { wordKeysOf } from '../search/word-keys.js';
import { packNodes } from '../store/node-rows.js';
import { LineIndex } from '../syntax/lines.js';
import { ParseTimeout } from '../syntax/parser.js';
import { bytesOf } from '../util/binary.js';
import { isShortage, messageOf } from '../util/errors.js';
import { hashText } from '../util/hash.js';
import type { Content, ExtractedFacts, ExtractedFile, SourceBytes } from './extracted.js';
import { FileBuilder, SkipFile } from './file-builder.js';
import { linkFacts, symbolRecords } from './finish.js';
import { Languages } from './languages.js';
import { Outline } from './outline.js';
import { packRegions } from './regions.js';
import { structureOfText, structureOfTree } from './structure.js';

function wants({ languages, packages }: Framework, file: FileBuilder, language: Language): boolean {
  if (languages ? !languages.includes(file.language) : (language.category ?? 'code') !== 'code') return false;
  const isBelow = (specifier: string, name: string) =>
    specifier.startsWith(name) && !/[\w-]/.test(specifier[name.length] ?? '');
  return !packages || packages.some((name) => [...file.specifiers].some((specifier) => isBelow(specifier, name)));
}

/** Whether to replace the thread: a WASM trap may corrupt the parser, and Node never retries a failed import. */
function spoilsThread(error: unknown): boolean {
  return error instanceof WebAssembly.RuntimeError || isShortage(error);
}

export class Extractor {
  private readonly languages: Languages;
  private readonly wrappers: ReadonlyMap<string, WrapperArgument>;

  constructor(private readonly registry: Registry) {
    this.languages = new Languages(registry);
    this.wrappers = new Map(registry.all('frameworks').flatMap(({ wrappers = {} }) => Object.entries(wrappers)));
  }

  /** Throws only if this thread must be replaced, as after a trap in a grammar. `onPlugin` says whose code runs. */
  async extract(source: SourceBytes, onPlugin?: (name: string) => void): Promise<ExtractedFile> {
    const { path, bytes } = source;
    const { languages } = this;
    const claimant = source.language ? languages.byName.get(source.language) : languages.candidates(path)[0];
    const isText = !claimant?.isBinary && !claimant?.ignoresContent;
    const encoding = isText ? encodingOf(bytes) : '';
    const text = isText ? decodeText(bytes, encoding) : '';
    if (isBinary(text)) {
      const skipped = source.skipped || (claimant ? 'binary content' : '');
      // Source with a stray NUL in it still holds names.
      const isSource = claimant && (claimant.category ?? 'code') === 'code';
      return {
        path,
        language: claimant?.name ?? '',
        skipped,
        content: isSource ? contentOf(path, text, encoding) : undefined,
      };
    }

    const language = source.language ? claimant : languages.detect(path, text);
    const isManifest = languages.isManifest(path, text) && source.skipped === undefined;
    const outcome = { path, language: language?.name ?? '', text: isManifest ? text : undefined };
    const unparsed = (skipped: string) => ({
      ...outcome,
      skipped,
      content: isText ? contentOf(path, text, encoding) : undefined,
    });
    if (!language || source.skipped !== undefined) return unparsed(source.skipped ?? '');
    const isCode = (language.category ?? 'code') === 'code';
    if (isCode && !language.maxFileSize && isMinified(text)) {
      return unparsed('minified: its lines average over 1,000 characters');
    }
    const plugin = this.registry.ownerOf(language);
    try {
      const file = new FileBuilder(path, bytes, text, language.name, languages.load, this.wrappers);
      onPlugin?.(plugin);
      const isByDefault = isCode && isTestPathByDefault(path);
      file.isTest = language.isTestPath?.(path, isByDefault) ?? isByDefault;
      await (await languages.load(language.name)).extract(file);
      file.tracing = (await languages.load(file.language)).policy?.tracing;
      const frameworks = await this.runFrameworks(file, language, onPlugin);
      file.compiled?.restore(file);
      const shown = language.isBinary ? file.text : text;
      const content = language.ignoresContent ? undefined : contentOf(path, shown, encoding, file);
      return {
        ...outcome,
        ...(language.isBinary && { text: file.text }),
        skipped: '',
        content,
        facts: finish(file, language, text, frameworks, content?.isGenerated),
      };
    } catch (error) {
      if (spoilsThread(error)) throw error;
      if (error instanceof SkipFile) return unparsed(error.message);
      if (error instanceof ParseTimeout) return { ...unparsed(error.message), isTransient: true };
      return unparsed(`plugin ${plugin} failed: ${messageOf(error).split('\n')[0]}`);
    }
  }

  /** Gives the names of the frameworks that the file uses. One that fails loses only what it added to this file. */
  private async runFrameworks(
    file: FileBuilder,
    language: Language,
    onPlugin?: (name: string) => void,
  ): Promise<string[]> {
    const used: string[] = [];
    for (const framework of file.isPrelude ? [] : this.registry.all('frameworks')) {
      if (!wants(framework, file, language)) continue;
      const lists = [file.symbols, file.declarations, file.references, file.findings, file.holdings];
      const lengths = lists.map((list) => list.length);
      const plugin = this.registry.ownerOf(framework);
      try {
        onPlugin?.(plugin);
        if (framework.recognizes?.(file) === false) continue;
        if (framework.preludes || framework.policy) used.push(framework.name);
        await framework.extract?.(file);
      } catch (error) {
        if (spoilsThread(error)) throw error;
        for (const [index, list] of lists.entries()) list.length = lengths[index] as number;
        file.diagnose(`plugin ${plugin} failed: ${messageOf(error).split('\n')[0]}`);
      }
    }
    return used;
  }
}

function contentOf(path: string, text: string, encoding: string, parsed?: FileBuilder): Content {
  return {
    lines: (parsed?.lines ?? new LineIndex(text)).count,
    encoding,
    isGenerated: isGenerated(path, text),
    wordKeys: wordKeysOf(text, parsed?.text === text),
  };
}

function finish(
  file: FileBuilder,
  language: Language,
  original: string,
  frameworks: string[],
  isGenerated = false,
): ExtractedFacts {
  const outline = new Outline(file.symbols, file.isTest);
  const tree = file.root?.tree;
  let structure = tree ? structureOfTree(tree, file.text, outline) : structureOfText(file.text, outline);
  // The text around a script block has no tree, so any change to it counts.
  if (file.text !== original)
    structure = { ...structure, file: hashText(original.replace(/\s+/g, ''), structure.file) };

  const facts = linkFacts(file, outline);
  const symbols = symbolRecords(file, outline, structure);
  const channels = [...new Set(facts.findings.map(({ channel }) => channel))];
  const { summary, uses } = encodeFacts(facts);
  return {
    linkLanguage: file.language,
    category: language.category ?? 'code',
    lines: file.lines.count,
    isTest: file.isTest,
    structure: structure.file,
    diagnostic: file.diagnostics.join('; '),
    channels,
    nodes: packNodes(symbols),
    summary,
    uses,
    published: bytesOf(publishedKeys(facts.declarations, channels, frameworks)),
    search: searchRecordOf(file.path, file.text, outline, isGenerated),
    regions: tree?.text.length === original.length ? packRegions(tree) : undefined,
  };
}
