import { existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import {
  type CommandContext,
  counted,
  decodeText,
  errorCode,
  groupBy,
  UsageError,
  UserError,
  type ValuesOf,
} from 'spangraph/plugin';
import type { Project } from 'spangraph/tool';
import type { NOTES_PARAMETERS } from './index.js';
import { NotesText } from './text.js';

const MAX_FILE_SIZE = 200_000_000;
const REPLACED_ADVICE = 'spangraph notes export --replaced gives them back';

function readText(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${file} does not exist; name a file that notes export wrote`);
  if (!stats.isFile() || stats.size > MAX_FILE_SIZE) throw new UserError(`${file} must be a file under 200 MB`);
  return decodeText(readFileSync(file));
}

function describe(project: Project): string {
  const { current, replaced } = project.allNotes();
  if (current.length === 0) return `no notes yet; they will be kept in ${project.notesPath}`;
  const owners = [...groupBy(current, ({ owner }) => owner)].map(([owner, { length }]) => `${owner} ${length}`);
  const aside = replaced.length > 0 ? `\nmerges replaced ${counted(replaced.length, 'value')}; ${REPLACED_ADVICE}` : '';
  return `${counted(current.length, 'note')} in ${project.notesPath}: ${owners.join(', ')}${aside}`;
}

function importFile(project: Project, file: string): string {
  const entries = new NotesText(project.registry).parse(readText(file), file);
  const { added, replaced } = project.mergeNotes(entries);
  const summary = `read ${counted(entries.length, 'note')}: ${added} new, ${replaced} in place of yours`;
  return replaced > 0 ? `${summary}; ${REPLACED_ADVICE}` : summary;
}

function writeLines(file: string, lines: readonly string[]): string {
  const draft = `${file}.${process.pid}.tmp`;
  try {
    const isOurs = !existsSync(file) || /^(\{"plugin":|<{7}|\s*$)/.test(readText(file));
    if (!isOurs) throw new UserError(`${file} holds something other than notes; name another file`);
    writeFileSync(draft, lines.map((line) => `${line}\n`).join(''));
    renameSync(draft, file);
  } catch (error) {
    throw errorCode(error)
      ? new UserError(`${file} cannot be written (${errorCode(error)}); name another file`)
      : error;
  } finally {
    rmSync(draft, { force: true });
  }
  return `wrote ${counted(lines.length, 'note')} to ${file}`;
}

export async function runNotes(
  { open, print }: CommandContext,
  input: ValuesOf<typeof NOTES_PARAMETERS>,
): Promise<number> {
  const [action, file, extra] = input.action ?? [];
  const isValid = action === undefined || action === 'export' || (action === 'import' && file);
  if (!isValid || extra) throw new UsageError('use: notes, notes export [FILE], or notes import FILE');
  const project = await open();
  if (action === undefined) print(describe(project));
  else if (action === 'import') print(importFile(project, file as string));
  else {
    const { current, replaced } = project.allNotes();
    const lines = new NotesText(project.registry).linesOf(input.replaced ? replaced : current);
    for (const line of file ? [writeLines(file, lines)] : lines) print(line);
  }
  return 0;
}
