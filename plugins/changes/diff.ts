import { counted, groupBy, UserError } from 'spangraph/plugin';
import { type Answer, line, resolveCommit, section, type ToolContext } from 'spangraph/tool';
import { fileChangeJson, fileChangeText, symbolChangeList } from './fields.js';
import { compareCommits, shortId } from './revisions.js';

function tally(changes: readonly { status: string }[], noun: string): string {
  const parts = [...groupBy(changes, ({ status }) => status)].map(([status, group]) => `${group.length} ${status}`);
  return `${counted(changes.length, noun)}${parts.length > 0 ? ` (${parts.join(', ')})` : ''}`;
}

async function parentOf(root: string, commit: string, name: string): Promise<string> {
  return resolveCommit(root, `${commit}~1`).catch(() => {
    throw new UserError(
      `${name} has no parent here, as it is the first commit or the clone is shallow; name a base, or run git fetch --deepen 1`,
    );
  });
}

export async function diff(
  { project }: ToolContext,
  input: { base: string | undefined; head: string | undefined },
): Promise<Answer> {
  const [, from, to] = (input.head === undefined && /^([^.].*?)\.\.([^.].*)$/.exec(input.base ?? '')) || [];
  const headName = to ?? input.head ?? 'HEAD';
  const baseName = from ?? input.base;
  const head = await resolveCommit(project.root, headName);
  const base = await (baseName ? resolveCommit(project.root, baseName) : parentOf(project.root, head, headName));
  return compareCommits(project, base, head, (comparison) => {
    const files = comparison.files.filter(({ isCosmetic }) => !isCosmetic);
    const cosmetic = comparison.files.filter(({ isCosmetic }) => isCosmetic).map(({ path }) => path);
    const symbols = comparison.outermost();
    return {
      summary: line(`${shortId(base)}..${shortId(head)}: ${tally(files, 'file')}, ${tally(symbols, 'symbol')}`),
      base,
      head,
      files: section(files, fileChangeText, { title: 'files', isInline: true, json: fileChangeJson }),
      symbols: symbolChangeList(symbols, 'symbols', 3),
      cosmetic: section(cosmetic, String, { title: 'comments and layout only', isInline: true, weight: 0.5 }),
    };
  });
}
