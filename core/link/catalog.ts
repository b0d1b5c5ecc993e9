/** The one way that linking sees other files. Every question is recorded, including those that find nothing. */
import { FactsDecoder, type Uses } from '../facts/decode.js';
import { NO_SLOT } from '../facts/facts.js';
import { keys } from '../facts/keys.js';
import { append, cached, compareText } from '../util/collections.js';
import { fileNameOf, folderOf, foldersAbove } from '../util/paths.js';
import { type Memo, Tracker } from './memo.js';
import type { LinkPolicy, ManifestSplitter } from './policy.js';
import type { LinkedDeclaration, LinkedExpr, LinkedFile } from './values.js';

/** Preludes are indexed like files, under a folder that no repository has. */
export const PRELUDE_FOLDER = '<prelude>/';
/** An empty file here, named after a framework, says that its policy is in force. */
export const POLICY_FOLDER = `${PRELUDE_FOLDER}<policy>/`;

export interface SourceFile {
  readonly id: number;
  readonly path: string;
  /** The language whose policy links it, or '' if it has no facts. */
  readonly language: string;
}

/** Where facts are kept: the store, or memory. */
export interface FactSource {
  files(): ReadonlyMap<number, SourceFile>;
  /** The ids of the files that publish a key. */
  publishers(key: number): readonly number[];
  summary(fileId: number): Uint8Array | undefined;
  uses(fileId: number): Uint8Array | undefined;
  manifest(fileId: number): string | undefined;
}

interface Entries {
  readonly key: number;
  readonly found: readonly LinkedDeclaration[];
}

interface OpenFile {
  readonly file: LinkedFile;
  readonly decoder: FactsDecoder<LinkedFile, Memo> | undefined;
}

interface Layout {
  readonly byPath: Map<string, SourceFile>;
  readonly byFolder: Map<string, string[]>;
  readonly byFileName: Map<string, string[]>;
  readonly folders: Set<string>;
}

const NONE: readonly never[] = [];
const layouts = new WeakMap<ReadonlyMap<number, SourceFile>, Layout>();

function layoutOf(files: ReadonlyMap<number, SourceFile>): Layout {
  let layout = layouts.get(files);
  if (layout) return layout;
  layout = { byPath: new Map(), byFolder: new Map(), byFileName: new Map(), folders: new Set() };
  for (const file of [...files.values()].sort((a, b) => compareText(a.path, b.path))) {
    const folder = folderOf(file.path);
    if (!layout.byFolder.has(folder)) for (const above of foldersAbove(file.path)) layout.folders.add(above);
    layout.byPath.set(file.path, file);
    append(layout.byFolder, folder, file.path);
    append(layout.byFileName, fileNameOf(file.path), file.path);
  }
  layouts.set(files, layout);
  return layout;
}

/** The filtered array is copied, since V8 leaves spare room in it and the result is kept for long. */
function ofScope(declarations: readonly LinkedDeclaration[], scope: string): readonly LinkedDeclaration[] {
  return declarations.filter((declaration) => declaration.scope === scope).slice();
}

export class Catalog {
  readonly tracker = new Tracker();
  /** About how many objects the open summaries take. */
  loaded = 0;
  private readonly open = new Map<number, OpenFile>();
  private readonly scopes = new Map<string, Map<string, Entries>>();
  private readonly wholeScopes = new Map<string, Entries>();
  private readonly names = new Map<string, Entries>();
  private readonly manifests = new Map<ManifestSplitter, Map<string, object | undefined>>();

  constructor(
    private readonly source: FactSource,
    private readonly policies: ReadonlyMap<string, LinkPolicy>,
  ) {}

  /** The declarations under a scope and name, by path and then in source order. */
  lookup(scope: string, name: string): readonly LinkedDeclaration[] {
    let byName = this.scopes.get(scope);
    if (!byName) {
      byName = new Map();
      this.scopes.set(scope, byName);
    }
    let entries = byName.get(name);
    if (!entries) {
      entries = this.gather(keys.entry(scope, name), (open) => ofScope(open.decoder?.named(name) ?? NONE, scope));
      byName.set(name, entries);
    }
    return this.read(entries);
  }

  /** Everything in a scope. Any change to it relinks the asking file, so prefer `lookup`. */
  lookupAll(scope: string): readonly LinkedDeclaration[] {
    const pick = (open: OpenFile) => open.decoder?.inScope(scope);
    return this.read(cached(this.wholeScopes, scope, () => this.gather(keys.scope(scope), pick)));
  }

  /** The declarations of every symbol with this name, in any scope and language; none if over `maxFiles` have one. */
  lookupAnywhere(name: string, maxFiles = Number.POSITIVE_INFINITY): readonly LinkedDeclaration[] {
    const key = keys.named(name);
    if (this.source.publishers(key).length > maxFiles) return this.read({ key, found: NONE });
    const pick = (open: OpenFile) => open.decoder?.named(name).filter((declaration) => declaration.slot !== NO_SLOT);
    return this.read(cached(this.names, name, () => this.gather(key, pick)));
  }

  hasFile(path: string): boolean {
    this.tracker.ask(keys.file(path));
    return this.layout.byPath.has(path);
  }

  /** The id of a file that has a node of its own. */
  fileId(path: string): number | undefined {
    this.tracker.ask(keys.file(path));
    const file = this.layout.byPath.get(path);
    return file?.language && !path.startsWith(PRELUDE_FOLDER) ? file.id : undefined;
  }

  /** Whether a folder holds any file, at any depth. */
  hasFolder(path: string): boolean {
    this.tracker.ask(keys.tree(path));
    return this.layout.folders.has(path);
  }

  /** The paths of the files directly in a folder, sorted. */
  filesIn(folder: string): readonly string[] {
    this.tracker.ask(keys.folder(folder));
    return this.layout.byFolder.get(folder) ?? NONE;
  }

  /** The paths of all files with this name, sorted. */
  filesNamed(fileName: string): readonly string[] {
    this.tracker.ask(keys.fileName(fileName));
    return this.layout.byFileName.get(fileName) ?? NONE;
  }

  /** The text of a file that some language's `isManifest` accepts. */
  readManifest(path: string): string | undefined {
    this.tracker.ask(keys.content(path));
    const file = this.layout.byPath.get(path);
    return file && this.source.manifest(file.id);
  }

  /** One part of a manifest. `split` must be the `splitManifest` of the language whose `isManifest` accepts the path. */
  manifestPart<Parts extends object, Name extends keyof Parts & string>(
    path: string,
    split: ManifestSplitter<Parts>,
    name: Name,
  ): Parts[Name] | undefined {
    this.tracker.ask(keys.file(path));
    const file = this.layout.byPath.get(path);
    if (!file) return undefined;
    this.tracker.ask(keys.manifestPart(path, name));
    const byPath = cached(this.manifests, split, () => {
      const isDeclared = [...this.policies.values()].some(({ splitManifest }) => splitManifest === split);
      if (!isDeclared) throw new Error('manifestPart takes the splitManifest of a policy');
      return new Map();
    });
    const parts = cached(byPath, path, () => {
      const text = this.source.manifest(file.id);
      return text === undefined ? undefined : split(path, text);
    });
    return (parts as Parts | undefined)?.[name];
  }

  /** A file's own facts. Not recorded: for the file being linked, and for link passes, which record it themselves. */
  factsOf(fileId: number): Uses<LinkedExpr> & { file: LinkedFile; declarations: readonly LinkedDeclaration[] } {
    const { file, decoder } = this.openFile(fileId);
    const bytes = this.source.uses(fileId);
    const uses = bytes && decoder ? decoder.uses(bytes) : { references: NONE, findings: NONE, holdings: NONE };
    return { file, declarations: decoder?.all() ?? NONE, ...uses };
  }

  private get layout(): Layout {
    return layoutOf(this.source.files());
  }

  private read({ key, found }: Entries): readonly LinkedDeclaration[] {
    this.tracker.ask(key);
    return found;
  }

  private gather(key: number, pick: (open: OpenFile) => readonly LinkedDeclaration[] | undefined): Entries {
    const publishers = this.source.publishers(key);
    if (publishers.length === 0) return { key, found: NONE };
    if (publishers.length === 1) return { key, found: pick(this.openFile(publishers[0] as number)) ?? NONE };
    const files = publishers.map((id) => this.openFile(id)).sort((a, b) => compareText(a.file.path, b.file.path));
    return { key, found: files.flatMap((open) => pick(open) ?? NONE) };
  }

  private openFile(id: number): OpenFile {
    return cached(this.open, id, () => {
      const { path, language } = this.source.files().get(id) as SourceFile;
      const policy = this.policies.get(language) ?? {};
      const file = { id, path, language, policy, isPrelude: path.startsWith(PRELUDE_FOLDER) };
      const summary = this.source.summary(id);
      return { file, decoder: summary && new FactsDecoder<LinkedFile, Memo>(file, summary, this) };
    });
  }
}
