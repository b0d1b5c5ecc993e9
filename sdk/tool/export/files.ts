/** Writes exports so that a failure leaves what was there, and nobody else's file is lost. */
import { createHash } from 'node:crypto';
import {
  closeSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { relativeInside } from '../../../core/scan/boundary.js';
import { errorCode, UserError } from '../../../core/util/errors.js';

const MANIFEST = '.spangraph-export.json';

type Pieces = Iterable<string | Uint8Array>;

const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false });

function explainingWrites<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new UserError(`cannot write ${path} (${errorCode(error)}); give --out a place that you can write`);
  }
}

function writePieces(path: string, flags: string, pieces: Pieces): void {
  const file = openSync(path, flags);
  try {
    for (const piece of pieces) writeFileSync(file, piece);
  } finally {
    closeSync(file);
  }
}

/** Writes beside `path`, and only then takes its place. */
function replaceFile(path: string, pieces: Pieces, beforeReplacing?: () => void): void {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writePieces(draft, 'wx', pieces);
    beforeReplacing?.();
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** A pipe, a device or a link that the user named is written through. */
export function writeFile(path: string, pieces: Pieces): void {
  explainingWrites(path, () =>
    entryAt(path)?.isFile() === false ? writePieces(path, 'w', pieces) : replaceFile(path, pieces),
  );
}

/** A folder that others may write in too. A manifest there holds the hash of each file that an export wrote. */
export class SharedFolder {
  private readonly earlier: ReadonlyMap<string, unknown>;
  private readonly written = new Map<string, string>();
  private backupFolder: string | undefined;
  private backupCount = 0;

  /** `root` must be a real path. */
  constructor(private readonly root: string) {
    this.earlier = new Map(Object.entries(this.readManifest()));
  }

  write(name: string, pieces: Iterable<string>): void {
    const hash = createHash('sha256');
    const hashed = function* () {
      for (const piece of pieces) {
        hash.update(piece);
        yield piece;
      }
    };
    if (!this.isInside(name))
      throw new UserError(
        `${join(this.root, dirname(name))} links to another folder; remove the link, or give another --out`,
      );
    replaceFile(join(this.root, name), hashed(), () => {
      if (entryAt(join(this.root, name)) && !this.isOurs(name)) this.backUp(name);
    });
    this.written.set(name, hash.digest('hex'));
  }

  /** Removes the unedited files of the last export that this one lacks, and says what was done. */
  finish(): string {
    for (const name of this.earlier.keys()) {
      if (!this.written.has(name) && this.isOurs(name)) rmSync(join(this.root, name));
    }
    replaceFile(join(this.root, MANIFEST), [JSON.stringify(Object.fromEntries(this.written))]);
    const moved = this.backupFolder
      ? `; moved ${this.backupCount} that spangraph did not write to ${this.backupFolder}`
      : '';
    return `wrote ${this.written.size} files in ${this.root}${moved}`;
  }

  private readManifest(): object {
    const path = join(this.root, MANIFEST);
    try {
      return entryAt(path)?.isFile() ? (JSON.parse(readFileSync(path, 'utf8')) ?? {}) : {};
    } catch {
      return {};
    }
  }

  private isInside(name: string): boolean {
    return relativeInside(this.root, dirname(name)) !== undefined;
  }

  private isOurs(name: string): boolean {
    const path = join(this.root, name);
    if (!this.earlier.has(name) || !this.isInside(name) || !entryAt(path)?.isFile()) return false;
    return createHash('sha256').update(readFileSync(path)).digest('hex') === this.earlier.get(name);
  }

  private backUp(name: string): void {
    for (let number = 1; !this.backupFolder; number++) {
      const folder = join(this.root, `backup-${number}`);
      if (!entryAt(folder)) this.backupFolder = folder;
    }
    const copy = join(this.backupFolder, name);
    mkdirSync(dirname(copy), { recursive: true });
    renameSync(join(this.root, name), copy);
    this.backupCount++;
  }
}

/** Makes the folder if need be, lets `fill` write in it, and says what was done. */
export function writeFolder(path: string, fill: (folder: SharedFolder) => void): { wrote: string } {
  return explainingWrites(path, () => {
    mkdirSync(path, { recursive: true });
    const folder = new SharedFolder(realpathSync.native(path));
    fill(folder);
    return { wrote: folder.finish() };
  });
}
