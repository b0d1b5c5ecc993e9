/** Names the files that were left out of the graph, in the answers that they may bear on. */
import type { Gap, Graph } from '../graph/graph.js';
import type { GraphSymbol } from '../graph/symbol.js';
import { SYMLINK } from '../scan/tree.js';
import { groupBy } from '../util/collections.js';

const SHOWN = 2;

function whyEmpty(listed: number): string {
  return listed === 0
    ? 'no files are included: check .gitignore, .spangraphignore, and include and exclude in the config'
    : `none of its ${listed} files is in a known language; if it holds other repositories, pass --submodules`;
}

export function describeGaps(gaps: readonly Gap[], what = 'not indexed'): string {
  // One file for each reason comes first, so that a common reason does not crowd out the others.
  const firsts = [...groupBy(gaps, ({ reason }) => reason).values()].map(([first]) => first as Gap);
  const shown = [...new Set([...firsts, ...gaps])]
    .slice(0, SHOWN)
    .map(({ file, reason }) => `${file.path} (${reason})`);
  const rest = gaps.length > SHOWN ? ` and ${gaps.length - SHOWN} more; see freshness` : '';
  return gaps.length > 0 ? `${what}: ${shown.join(', ')}${rest}` : '';
}

/** The gaps that may hide code: not a symlink, whose target is indexed, and not a document or a file of data. */
function gapsInCode(graph: Graph): readonly Gap[] {
  return graph.memo('gaps in code', () =>
    graph.gaps().filter(({ file, reason }) => reason !== SYMLINK && !graph.isReader(file.language)),
  );
}

/** The gaps that may hide anything, since not even their words are known: a nested repository, a failed link pass. */
export function blindGaps(graph: Graph): readonly Gap[] {
  return gapsInCode(graph).filter(({ file }) => !file.hash);
}

/**
 * A sentence on the files that were not indexed and could bear on these symbols or names, or on any code; '' if there
 * are none. A file whose words are known bears on a name only if it holds it.
 */
export function gapsNote(graph: Graph, about?: GraphSymbol | readonly string[]): string {
  const gaps = gapsInCode(graph);
  if (!about && !graph.hasNodes()) return describeGaps(graph.gaps()) || whyEmpty(graph.allFiles().length);
  if (!about || gaps.every(({ file }) => !file.hash)) return describeGaps(gaps);
  const names = 'name' in about ? [about.name] : about;
  const holders = new Set(names.flatMap((name) => graph.filesHolding(name)));
  return describeGaps(gaps.filter(({ file }) => !file.hash || holders.has(file)));
}
