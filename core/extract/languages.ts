/** Says which language or reader takes a file: by path, file name, extension, content or shebang. */
import type { Language, LanguageImplementation } from '../plugin/language.js';
import type { Registry } from '../plugin/registry.js';
import { append, cached } from '../util/collections.js';
import { isShortage } from '../util/errors.js';
import { extensionOf, fileNameOf } from '../util/paths.js';

const NONE: readonly Language[] = [];

export class Languages {
  readonly byName = new Map<string, Language>();
  private readonly byExtension = new Map<string, Language[]>();
  private readonly byFileName = new Map<string, Language[]>();
  private readonly byPath: Language[];
  private readonly withManifests: Language[];
  private readonly implementations = new Map<string, Promise<LanguageImplementation>>();

  constructor(readonly registry: Registry) {
    // Later plugins win, so a declared one can take over a built-in's extension.
    const order = new Map(registry.plugins.map(({ manifest }, index) => [manifest.name, index]));
    const rank = (language: Language) => order.get(registry.ownerOf(language)) ?? 0;
    const all = [...registry.all('languages'), ...registry.all('readers')].sort((a, b) => rank(b) - rank(a));
    for (const language of all) {
      this.byName.set(language.name, language);
      for (const extension of language.extensions ?? []) append(this.byExtension, extension, language);
      for (const name of language.fileNames ?? []) append(this.byFileName, name, language);
    }
    this.byPath = all.filter((language) => language.matches);
    this.withManifests = all.filter((language) => language.isManifest);
  }

  /** The languages that may take a path, before its content is known. */
  candidates(path: string): readonly Language[] {
    const claimed = this.byPath.find((language) => language.matches?.(path));
    if (claimed) return [claimed];
    return this.byFileName.get(fileNameOf(path)) ?? this.byExtension.get(extensionOf(path)) ?? NONE;
  }

  isManifest(path: string, text?: string): boolean {
    return this.withManifests.some((language) => language.isManifest?.(path, text));
  }

  /** The languages that take a path for a manifest, whatever it holds. */
  withManifest(path: string): Language[] {
    return this.withManifests.filter((language) => language.isManifest?.(path));
  }

  detect(path: string, text: string): Language | undefined {
    const candidates = this.candidates(path);
    if (candidates.length > 0) {
      return (
        candidates.find(({ recognizes }) => recognizes?.(text, path)) ??
        candidates.find(({ recognizes }) => !recognizes)
      );
    }
    const interpreter = /^#! ?\S*\/(?:env +(?:-\S+ +)*)?([A-Za-z-]+)/.exec(text.slice(0, 200))?.[1];
    return interpreter ? [...this.byName.values()].find(({ shebangs }) => shebangs?.includes(interpreter)) : undefined;
  }

  readonly load = (name: string): Promise<LanguageImplementation> =>
    cached(this.implementations, name, async () => {
      const language = this.byName.get(name);
      if (!language) throw new Error(`it needs the language ${name}, which is not loaded`);
      try {
        return await language.load();
      } catch (error) {
        if (isShortage(error)) this.implementations.delete(name);
        throw error;
      }
    });
}
