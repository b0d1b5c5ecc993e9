/** Runs of words that a long text shares with the code: an error message, or a quoted line of source. */
import { type IndexedFile, SourceFile, type ToolContext } from 'spangraph/tool';
import type { Passage } from './passages.js';

const RUN = 5;

function runsOf(text: string, starts?: ReadonlySet<string>): string[] {
  const words = text.toLowerCase().match(/[a-z_\u0080-\uffff][\w\u0080-\uffff]+/g) ?? [];
  const runs: string[] = [];
  for (let at = 0; at + RUN <= words.length; at++) {
    if (!starts || starts.has(words[at] as string)) runs.push(words.slice(at, at + RUN).join(' '));
  }
  return runs;
}

/** How many of the text's runs each symbol of these files holds, by key. A run that several hold is shared out. */
export function sharedRuns(
  context: Pick<ToolContext, 'project' | 'graph'>,
  passages: readonly Passage[],
  files: readonly IndexedFile[],
): Map<number, number> {
  const holders = new Map(passages.flatMap(({ text }) => runsOf(text)).map((run) => [run, new Set<number>()]));
  const starts = new Set([...holders.keys()].map((run) => run.slice(0, run.indexOf(' '))));
  for (const source of files.map((file) => new SourceFile(context, file))) {
    for (const [index, text] of source.lines.entries()) {
      for (const run of runsOf(text, starts)) {
        const symbol = holders.has(run) && source.symbolAt(index + 1);
        if (symbol) holders.get(run)?.add(symbol.key);
      }
    }
  }
  const counts = new Map<number, number>();
  for (const keys of holders.values()) for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1 / keys.size);
  return counts;
}
