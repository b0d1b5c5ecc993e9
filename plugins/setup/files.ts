/** Applies edits to files on disk: atomically, through symlinks that stay inside, and with a way back. */
import {
  accessSync,
  chmodSync,
  constants,
  lstatSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { digest, relativeInside, UserError } from 'spangraph/plugin';
import { type Edit, splice } from './edit.js';
import { type Journal, type Undo, undoOf } from './journal.js';

const MAX_FILE_SIZE = 5_000_000;

export interface Target {
  readonly path: string;
  readonly edit: Edit;
  /** The folder that it must really be in. Absent for a file of the user's own, which may be a link to anywhere. */
  readonly boundary?: string;
  readonly isProgram?: boolean;
  /** Our part is only ever taken out of it. */
  readonly isFormer?: boolean;
}

export type Outcome = 'created' | 'updated' | 'deleted' | 'unchanged' | 'absent';

function realPathOf({ path, boundary }: Pick<Target, 'path' | 'boundary'>): string {
  const base = boundary ?? parse(path).root;
  const inside = relativeInside(base, path);
  if (inside === undefined) throw new UserError('it is a link that leads outside the project');
  return join(base, inside);
}

function readText(path: string): string | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile() || stats.size > MAX_FILE_SIZE) throw new UserError('it is not a file of under 5 MB');
  const bytes = readFileSync(path);
  const text = bytes.toString('utf8');
  if (bytes.includes(0) || !bytes.equals(Buffer.from(text))) throw new UserError('it is not UTF-8 text');
  return text;
}

/** The text without our part: the very bytes of before if nobody changed it since. Undefined means no file. */
function originalOf(text: string, edit: Edit, undo: Undo | undefined): string | undefined {
  if (undo?.hash === digest(text))
    return undo.isCreated ? undefined : splice(text, undo.start, undo.end, undo.replaced);
  const rest = edit.remove(text);
  return rest === '' && text !== '' ? undefined : rest;
}

export class Files {
  constructor(
    private readonly journal: Journal,
    private readonly isDryRun: boolean,
  ) {}

  add(target: Target): Outcome {
    const { edit, isProgram } = target;
    const path = realPathOf(target);
    const before = readText(path);
    const after = edit.add(before ?? '');
    if (after === before) return 'unchanged';
    const isDisabled = isProgram && before && process.platform !== 'win32' && !(statSync(path).mode & 0o100);
    if (isDisabled) throw new UserError('git does not run it, as it is not executable');
    const undo = this.journal.files[path];
    const original = undo && before !== undefined ? originalOf(before, edit, undo) : before;
    this.write(path, after, isProgram);
    this.journal.files[path] = undoOf(original, after);
    return before === undefined ? 'created' : 'updated';
  }

  remove(target: Target): Outcome {
    let path: string;
    let before: string | undefined;
    try {
      path = realPathOf(target);
      before = readText(path);
    } catch (error) {
      // `add` refuses such a file too, so it holds nothing of ours.
      if (error instanceof UserError) return 'absent';
      throw error;
    }
    const after = before === undefined ? undefined : originalOf(before, target.edit, this.journal.files[path]);
    if (after !== before) this.write(path, after);
    delete this.journal.files[path];
    return after === before ? 'absent' : after === undefined ? 'deleted' : 'updated';
  }

  private write(path: string, text: string | undefined, isProgram = false): void {
    const stats = statSync(path, { throwIfNoEntry: false });
    // A rename would replace a file that its owner made read-only.
    if (stats) accessSync(path, constants.W_OK);
    if (this.isDryRun) return;
    if (text === undefined) {
      rmSync(path);
      return;
    }
    this.journal.makeFolder(dirname(path));
    const draft = `${path}.${process.pid}.tmp`;
    try {
      writeFileSync(draft, text, { flag: 'wx', mode: stats?.mode ?? (isProgram ? 0o755 : 0o666) });
      if (stats) chmodSync(draft, stats.mode);
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  }
}
