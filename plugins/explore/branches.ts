/** A function that receives many events runs one branch for each, and the others are no part of the flow. */
import type { GraphSymbol } from 'spangraph/tool';
import type { Link } from './links.js';
import type { Sources } from './sources.js';

const LABEL = /^\s*(case|when)\b/;

export const indentOf = (text: string): number => text.length - text.trimStart().length;

/** The lines of a function that stand under other labels than those on the lines `heardAt`. */
export function otherBranches(symbol: GraphSymbol, heardAt: readonly number[], sources: Sources): Set<number> {
  const textOf = (line: number) => sources.lineOf(symbol, line);
  const labels = heardAt.filter((line) => symbol.line < line && line < symbol.endLine && LABEL.test(textOf(line)));
  const others = new Set<number>();
  if (labels[0] === undefined) return others;
  const indent = indentOf(textOf(labels[0]));
  let isOther = false;
  for (let line = symbol.line; line <= symbol.endLine; line++) {
    const text = textOf(line);
    if (text.trim() && indentOf(text) < indent) isOther = false;
    if (indentOf(text) === indent && LABEL.test(text)) {
      // Labels that follow each other share one branch.
      const sharesOwn: boolean = !isOther && /^\s*case\b.*:\s*$/.test(textOf(line - 1));
      isOther = !labels.includes(line) && !sharesOwn;
    }
    if (isOther) others.add(line);
  }
  return others;
}

/** Whether a link still holds when these lines do not run. */
export function mayRun({ lines }: Link, skipped: ReadonlySet<number>): boolean {
  return lines.length === 0 || lines.some((line) => !skipped.has(line));
}

/** The links that remain when these lines do not run. */
export function withoutLines(links: readonly Link[], skipped: ReadonlySet<number>): readonly Link[] {
  if (skipped.size === 0) return links;
  return links
    .filter((link) => mayRun(link, skipped))
    .map((link) => ({ ...link, lines: link.lines.filter((line) => !skipped.has(line)) }));
}
