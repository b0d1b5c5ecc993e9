/** Lines that still hold a name which a change took away, and that the graph cannot explain. */
import { counted, decodeText, fileNameOf, folderOf, literally } from 'spangraph/plugin';
import {
  accountFor,
  excerpt,
  filesNaming,
  type GraphSymbol,
  gitBytes,
  type IndexedFile,
  isOpen,
  type NamedLine,
  NO_USES,
  nearnessTo,
  SymbolFlag,
  type Texts,
  type ToolContext,
  textsOf,
  writtenName,
} from 'spangraph/tool';
import { type Doubt, describeChange } from './break.js';
import type { Comparison, SymbolChange } from './comparison.js';

/** All the names of one change together may read this many times as much text as a single name. */
const MAX_FULL_SHARES = 10;
const COMPOUND = /[a-z\d][A-Z]|[^\W_][_.-]+[^\W_]/;

export interface Leftovers {
  readonly doubts: readonly Doubt[];
  /** Phrases for `not checked`: the lines that are only counted, and the files that were left unread. */
  readonly unchecked: readonly string[];
}

interface Loss {
  readonly change: SymbolChange;
  readonly lost: GraphSymbol;
  /** The name to look for, if it is a file's bare stem. */
  readonly stem?: string;
}

/** `_form.html.erb` goes by `form`. */
const stemOf = (path: string): string => fileNameOf(path).replace(/^_|(?<=.)\..*/g, '');
const withoutExtensions = (path: string): string => `${folderOf(path)}/${stemOf(path)}`;

/** Templates and the like are named by a part of their path. Files that are imported break in plainer ways. */
function lostStems({ base, head }: Comparison, losses: readonly Loss[]): Loss[] {
  const files = losses.filter(({ lost }) => lost.isFile && !base.incoming(lost).some((site) => site.is('imports')));
  const kept = new Set(files.length > 0 ? head.allFiles().map(({ path }) => withoutExtensions(path)) : []);
  return files.flatMap((loss) => {
    const { path, file } = loss.lost;
    const isNamed = file.category !== 'code' || /\..*\./.test(fileNameOf(path));
    return isNamed && !kept.has(withoutExtensions(path)) ? { ...loss, stem: stemOf(path) } : [];
  });
}

/** Whether a string ends in a file's folder and stem, as in `"posts/form"`, or beside the file, is the stem alone. */
function namesByStem({ path }: GraphSymbol, stem: string): (line: NamedLine) => boolean {
  const withFolder = new RegExp(`["'/.]${literally(fileNameOf(folderOf(path)))}[/.]${literally(stem)}["']`);
  const alone = new RegExp(`["']${literally(stem)}["']`);
  return ({ file, text }) => withFolder.test(text) || (folderOf(file.path) === folderOf(path) && alone.test(text));
}

/** The symbols and files whose name no longer leads anywhere in their old place. */
function lossesIn(comparison: Comparison): Loss[] {
  const { base, head } = comparison;
  const files = comparison.files.flatMap(({ status, before, after }): SymbolChange[] => {
    if (!before || status === 'modified') return [];
    const [old, now] = [base.nodeOf(before), after && head.nodeOf(after)];
    return [{ status, symbol: now ?? old, before: old, ...(now && { after: now }) }];
  });
  const losses = [...comparison.outermost(), ...files].flatMap((change) => {
    const { before: lost, status } = change;
    if (!lost || status === 'modified' || !writtenName(lost) || lost.is('prose', 'entry')) return [];
    if (lost.kind === 'constructor' || lost.flags & (SymbolFlag.Local | SymbolFlag.Override)) return [];
    // An overload that is left still answers to the name.
    const isKept = ({ name, path, parentKey }: GraphSymbol) =>
      name === lost.name && path === lost.path && parentKey === comparison.after(base.parent(lost) ?? lost)?.key;
    const file = head.file(lost.path);
    const isObscured = file?.skipped;
    return isObscured || (file && head.symbolsNamed(lost.name, file).some(isKept)) ? [] : { change, lost };
  });
  return [...losses, ...lostStems(comparison, losses)];
}

/** The head's texts. Where it is the staging area, the files that differ from the working tree come from git. */
async function textsOfHead(context: Context, { head }: Comparison, losses: readonly Loss[]): Promise<Texts> {
  const working = textsOf(context);
  const staged = new Map<string, string>();
  const holdersOf = ({ lost, stem }: Loss) => filesNaming(head, lost, stem);
  for (const { path, hash } of head === context.graph ? [] : losses.flatMap(holdersOf)) {
    if (hash === context.graph.file(path)?.hash || staged.has(path)) continue;
    // A submodule keeps its objects to itself, so there the working file stands in.
    const bytes = await gitBytes(context.project.root, ['cat-file', 'blob', hash]).catch(() => undefined);
    if (bytes) staged.set(path, decodeText(bytes));
  }
  const limit = working.limit * Math.min(1, MAX_FULL_SHARES / losses.length);
  return { graph: head, limit, textOf: (file) => staged.get(file.path) ?? working.textOf(file) };
}

/**
 * Whether a line is likely to mean the lost symbol. A distinctive name that nothing else bears does so anywhere. Any
 * other has to stand in a file that knows of the symbol's owner, and one that only moved has to follow its old module.
 */
function relevanceTo({ base, head }: Comparison, { change, lost, stem }: Loss): (line: NamedLine) => boolean {
  if (stem) return namesByStem(lost, stem);
  const name = writtenName(lost);
  if (change.status === 'moved' || (lost.isFile && change.after?.name === lost.name)) {
    const [folder, oldStem] = `/${lost.path}`
      .replace(/\.\w+$/, '')
      .split('/')
      .slice(-2);
    const newStem = fileNameOf(change.symbol.path).replace(/\.\w+$/, '');
    const old = lost.isFile
      ? [`${folder}/${lost.name}`]
      : oldStem === newStem
        ? []
        : [`${oldStem}.${name}`, `${oldStem}:${name}`];
    return ({ text, isInCode }) =>
      !isInCode && old.some((one) => text.includes(one) && !text.includes(change.symbol.path));
  }
  const isShared = lost.isFile
    ? head.allFiles().some(({ path }) => path === lost.name || path.endsWith(`/${lost.name}`))
    : head.symbolsNamed(lost.name).some((one) => one.name === lost.name && !one.is('prose'));
  const isDistinctive = COMPOUND.test(name);
  const users = new Set(base.incoming(lost).map(({ file }) => file.path));
  const knowsOwner = nearnessTo(head, lost);
  const isNear = (file: IndexedFile) => users.has(file.path) || knowsOwner(file);
  return (line) => {
    if (lost.isTest && !line.file.isTest) return false;
    if (isDistinctive && !isShared) return true;
    return line.isExact && !line.isInSentence && (isShared ? users.has(line.file.path) : isNear(line.file));
  };
}

type Context = Pick<ToolContext, 'project' | 'graph' | 'budget'>;

export async function leftoversOf(context: Context, comparison: Comparison): Promise<Leftovers> {
  const losses = lossesIn(comparison);
  const texts = await textsOfHead(context, comparison, losses);
  const doubts: Doubt[] = [];
  const unlikely = new Set<string>();
  const unread = new Set<IndexedFile>();
  for (const loss of losses) {
    const { change, lost, stem } = loss;
    const account = accountFor(texts, lost, NO_USES, stem);
    const isRelevant = relevanceTo(comparison, loss);
    const cause = describeChange(change);
    for (const file of account.unread) unread.add(file);
    for (const one of account.lines) {
      const { file, line } = one;
      if (!isOpen(one) || file.isGenerated) continue;
      if (!isRelevant(one)) {
        if (change.status !== 'moved' && !stem) unlikely.add(`${file.path}:${line}`);
        continue;
      }
      const holder = comparison.head.symbolAt(file.path, line) ?? { id: file.path, path: file.path };
      const place = { holder, line, text: excerpt(one) };
      doubts.push({ kind: 'written', cause, subject: change.symbol, problem: 'still written', ...place });
    }
  }
  const unchecked = [
    unlikely.size > 0 && `${counted(unlikely.size, 'line')} on which a lost name more likely means something else`,
    unread.size > 0 && `${counted(unread.size, 'farther file')} that may hold a lost name`,
  ];
  return { doubts, unchecked: unchecked.filter((note) => note !== false) };
}
