/** Picks the few files that one question needs, so that it can be answered before the first build is done. */
import { chunks } from '../util/collections.js';
import { literally } from '../util/literally.js';
import { isInside } from '../util/paths.js';
import type { Tree } from './tree.js';

/** About what one core extracts in half a second, cold. One file is taken whatever its size. */
const MAX_BYTES = 400_000;
const MAX_FILES = 60;
const MAX_SEARCHED_BYTES = 150_000_000;
const MAX_SEARCHED_FILE_BYTES = 8_000_000;
const FILES_AT_ONCE = 200;

/** What a tool needs to see of the project. */
export interface Sample {
  /** Paths, folders, ids and names, as users write them. All the files that they may mean are needed. */
  readonly targets?: readonly string[];
  /** The files in which this matches are wanted, and some of them are better than none. */
  readonly pattern?: RegExp;
}

export interface Picked {
  readonly paths: readonly string[];
  /** Whether these are all the files that bear on the question. */
  readonly isWhole: boolean;
}

export class Sampler {
  private readonly picked = new Set<string>();
  private bytes = 0;
  private searchedBytes = 0;

  constructor(
    private readonly tree: Tree,
    private readonly paths: readonly string[],
    /** Whether a file can have symbols. */
    private readonly isParsed: (path: string) => boolean,
  ) {}

  /** Undefined where a sample could give a wrong answer, as for a name that too many files hold. */
  async pick({ targets = [], pattern }: Sample): Promise<Picked | undefined> {
    let isWhole = !pattern || (await this.addHolders(this.paths, (text) => pattern.test(text)));
    for (const target of targets) {
      const place = target.replace(/::.*|:\d+(-\d+)?$/, '');
      const files = this.paths.filter((path) => path === place || path.endsWith(`/${place}`));
      const inFolder = files.length > 0 ? [] : this.paths.filter((path) => isInside(path, place));
      if (inFolder.length > 0) isWhole = inFolder.filter(this.isParsed).every((path) => this.add(path)) && isWhole;
      else if (!(files.length > 0 ? files.every((path) => this.add(path)) : await this.addDefiners(target)))
        return undefined;
    }
    return isWhole || this.picked.size > 0 ? { paths: [...this.picked], isWhole } : undefined;
  }

  private add(path: string): boolean {
    if (this.picked.has(path)) return true;
    const size = this.tree.stat(path)?.size ?? 0;
    if (this.picked.size >= MAX_FILES || (this.picked.size > 0 && this.bytes + size > MAX_BYTES)) return false;
    this.bytes += size;
    this.picked.add(path);
    return true;
  }

  /** A file that defines `a.B.c` holds each of those words, or has it in its path. */
  private addDefiners(name: string): Promise<boolean> {
    const words = name.replace(/\(.*|~\d+/, '').match(/[\p{L}\p{N}_$]+/gu) ?? [];
    const patterns = words.reverse().map((word) => new RegExp(`(?<!\\w)${literally(word)}(?!\\w)`));
    const mayDefine = (text: string, path: string) => patterns.every((word) => word.test(text) || word.test(path));
    return this.addHolders(this.paths.filter(this.isParsed), mayDefine);
  }

  private async addHolders(paths: readonly string[], holds: (text: string, path: string) => boolean): Promise<boolean> {
    for (const batch of chunks(paths, FILES_AT_ONCE)) {
      if (this.searchedBytes > MAX_SEARCHED_BYTES) return false;
      const readable = batch.filter((path) => this.isReadable(path));
      for (const [index, content] of (await this.tree.read(readable)).entries()) {
        const path = readable[index] as string;
        if (content instanceof Error) continue;
        this.searchedBytes += content.length;
        if (holds(new TextDecoder().decode(content), path) && !this.add(path)) return false;
      }
    }
    return true;
  }

  private isReadable(path: string): boolean {
    const entry = this.tree.stat(path);
    return entry !== undefined && !entry.skipped && entry.size <= MAX_SEARCHED_FILE_BYTES;
  }
}

/** The same files, of which only some are listed. */
export function partOf(tree: Tree, paths: readonly string[]): Tree {
  return { list: async () => [...paths], stat: (path) => tree.stat(path), read: (some) => tree.read(some) };
}
