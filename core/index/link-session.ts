/** Links files against facts that do not change meanwhile. It runs the same in a worker and beside the writer. */
import type { Languages } from '../extract/languages.js';
import { type FactSource, POLICY_FOLDER } from '../link/catalog.js';
import { extendPolicy } from '../link/extension.js';
import { linkFile } from '../link/link-file.js';
import { Linker } from '../link/linker.js';
import type { LinkPolicy } from '../link/policy.js';
import type { Vocabulary } from '../plugin/vocabulary.js';
import { isCorruption } from '../store/database.js';
import { type PackedLinks, packLinks } from '../store/link-rows.js';
import { isShortage, messageOf } from '../util/errors.js';
import { declaredSites } from './declared-sites.js';

/** Past this many objects the cache is dropped, which bounds memory and changes no result. */
const MAX_LOADED = 400_000;
/** A cache that fills again within this many files is too small for what they all need, and may grow. */
const MIN_FILES_PER_CACHE = 200;

export class LinkSession {
  private current: Linker | undefined;
  private limit = MAX_LOADED;
  private filesLinked = 0;

  private constructor(
    private readonly source: FactSource,
    private readonly policies: ReadonlyMap<string, LinkPolicy>,
    private readonly vocabulary: Vocabulary,
  ) {}

  static async start(source: FactSource, languages: Languages): Promise<LinkSession> {
    const policies = new Map<string, LinkPolicy>();
    const inForce = new Set<string>();
    for (const { path, language } of source.files().values()) {
      if (language && !policies.has(language)) policies.set(language, (await languages.load(language)).policy ?? {});
      if (path.startsWith(POLICY_FOLDER)) inForce.add(path.slice(POLICY_FOLDER.length));
    }
    for (const framework of languages.registry.all('frameworks').filter(({ name }) => inForce.has(name))) {
      const extension = (await framework.policy?.()) ?? {};
      const covers = (name: string) =>
        (framework.languages?.includes(name) ?? true) || framework.preludes?.some(({ language }) => language === name);
      for (const [name, policy] of policies) if (covers(name)) policies.set(name, extendPolicy(policy, extension));
    }
    return new LinkSession(source, policies, languages.registry.vocabulary);
  }

  get linker(): Linker {
    if (this.current && this.current.loaded > this.limit) {
      if (this.filesLinked < MIN_FILES_PER_CACHE) this.limit = Math.min(this.limit * 1.5, MAX_LOADED * 4);
      this.current = undefined;
      this.filesLinked = 0;
    }
    this.current ??= new Linker(this.source, this.policies);
    return this.current;
  }

  /** A policy that throws costs this file's edges, not the build. */
  link(fileId: number): PackedLinks {
    const { linker } = this;
    this.filesLinked++;
    try {
      const links = linkFile(linker, fileId);
      const { sites, loss } = declaredSites(links.sites, this.vocabulary);
      return packLinks(fileId, { ...links, sites }, loss);
    } catch (error) {
      if (isCorruption(error) || isShortage(error)) throw error;
      const links = {
        sites: [],
        possible: [],
        broken: [],
        packages: [],
        asked: linker.tracker.takeKeys(),
        shared: linker.tracker.takeShared(),
      };
      const language = this.source.files().get(fileId)?.language;
      return packLinks(fileId, links, { reason: `linking as ${language} failed: ${messageOf(error).split('\n')[0]}` });
    }
  }
}
