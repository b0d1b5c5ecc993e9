/** The store as the linker's source of facts, with the parts that every lookup needs kept in memory. */
import type { FactSource, SourceFile } from '../link/catalog.js';
import { type FileRow, type IndexReader, PASS_FOLDER } from '../store/index-reader.js';
import { Publishers } from './publishers.js';

function sameKeys(a: Int32Array | undefined, b: Int32Array | undefined): boolean {
  return a?.length === b?.length && (a?.every((key, index) => key === b?.[index]) ?? true);
}

export class StoredFacts implements FactSource {
  readonly rows: Map<string, FileRow>;
  private sourceFiles: Map<number, SourceFile> | undefined;
  private published: Map<number, Int32Array> | undefined;
  private table: Publishers | undefined;

  constructor(private readonly store: IndexReader) {
    this.rows = new Map(store.files().map((row) => [row.path, row]));
  }

  /** Follows a write. `row` is undefined for a file that is gone. */
  update(path: string, id: number, row: FileRow | undefined, keys: Int32Array | undefined): void {
    const isFile = !path.startsWith(PASS_FOLDER);
    if (isFile && this.rows.get(path)?.linkLanguage !== row?.linkLanguage) this.sourceFiles = undefined;
    if (row) this.rows.set(path, row);
    else this.rows.delete(path);
    if (!this.published || sameKeys(this.published.get(id), keys)) return;
    if (keys) this.published.set(id, keys);
    else this.published.delete(id);
    this.table = undefined;
  }

  files(): ReadonlyMap<number, SourceFile> {
    this.sourceFiles ??= new Map(
      [...this.rows.values()]
        .filter(({ path }) => !path.startsWith(PASS_FOLDER))
        .map(({ id, path, linkLanguage }) => [id, { id, path, language: linkLanguage }]),
    );
    return this.sourceFiles;
  }

  publishers(key: number): readonly number[] {
    this.published ??= this.store.keysByFile('published');
    this.table ??= new Publishers(this.published);
    return this.table.of(key);
  }

  summary(fileId: number): Uint8Array | undefined {
    return this.store.summary(fileId);
  }

  uses(fileId: number): Uint8Array | undefined {
    return this.store.uses(fileId);
  }

  manifest(fileId: number): string | undefined {
    return this.store.text(fileId);
  }
}
