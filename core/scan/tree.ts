/** Two reasons to skip a path that answers tell apart from the others. */
export const SYMLINK = 'a symlink; a target inside the project is indexed where it is';
export const NOT_CHECKED_OUT = 'outside the sparse checkout';

export interface Entry {
  /** Equal stamps mean equal content. '' means that it must be read to tell. */
  readonly stamp: string;
  readonly size: number;
  /** Why it cannot be indexed, such as being a symlink. */
  readonly skipped?: string;
}

/** The files of a project at one moment: the working tree, a git ref, or memory. Scanning reads nothing else. */
export interface Tree {
  /** Every included path. Some may turn out to be gone. */
  list(): Promise<string[]>;
  /** Undefined if the file is gone. */
  stat(path: string): Entry | undefined;
  /** For each path its bytes, or why it could not be read. */
  read(paths: readonly string[]): Promise<(Uint8Array | Error)[]>;
}

export class MemoryTree implements Tree {
  constructor(readonly files: Map<string, string | Uint8Array>) {}

  async list(): Promise<string[]> {
    return [...this.files.keys()];
  }

  stat(path: string): Entry | undefined {
    const content = this.files.get(path);
    return content === undefined ? undefined : { stamp: '', size: content.length };
  }

  async read(paths: readonly string[]): Promise<Uint8Array[]> {
    return paths.map((path) => Buffer.from(this.files.get(path) ?? ''));
  }
}
