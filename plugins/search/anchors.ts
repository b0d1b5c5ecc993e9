/** The places that a text points at outright: paths, links to files, and the frames of a stack trace. */
import { fileNameOf } from 'spangraph/plugin';
import type { Anchor, Graph, GraphSymbol } from 'spangraph/tool';

/** A path, and its line as Python, most other languages, .NET and a link to a repository write it. */
const PLACE = /(?<![\w@.\\/-])([\w@.\\/-]{1,300}\.[A-Za-z]\w{0,6})\b(?:(?:", line |:line |:|\(|#L)(\d+))?/g;
/** A name that fits more files than this points at none. */
const MAX_NAMESAKES = 2;
const MAX_ANCHORS = 60;
const INNERMOST_LAST = /most recent call last/;

function sharedEnding(a: readonly string[], b: readonly string[]): number {
  let shared = 0;
  while (shared < Math.min(a.length, b.length) && a.at(-1 - shared) === b.at(-1 - shared)) shared++;
  return shared;
}

/** A trace holds the paths of another machine, so only their endings can agree with ours. */
function filesMeant(graph: Graph, written: string): GraphSymbol[] {
  const path = written.replaceAll('\\', '/');
  const steps = path.split('/').filter((step) => step && step !== '.');
  const fits = graph.symbolsNamed(fileNameOf(path)).flatMap((file) => {
    const own = file.path.split('/');
    const shared = file.isFile ? sharedEnding(steps, own) : 0;
    return shared >= Math.min(2, steps.length, own.length) ? { file, shared } : [];
  });
  const longest = Math.max(...fits.map(({ shared }) => shared));
  const best = fits.filter(({ shared }) => shared === longest).map(({ file }) => file);
  return best.length <= MAX_NAMESAKES ? best : [];
}

/** The trace may be of another version, so the function's name is trusted before its line. */
function frameIn(graph: Graph, file: GraphSymbol, line: number, words: ReadonlySet<string>): Anchor {
  const atLine = graph.symbolAt(file.path, line) ?? file;
  const named = graph.symbolsIn(file.path).filter((symbol) => !symbol.isFile && words.has(symbol.name));
  const innermost = named.filter(({ key }) => named.every(({ parentKey }) => parentKey !== key));
  if (innermost.length === 0 || innermost.some(({ startLine, endLine }) => startLine <= line && line <= endLine))
    return { symbol: atLine, line: line <= file.endLine ? line : 0 };
  const nearest = innermost.reduce((a, b) => (Math.abs(b.line - line) < Math.abs(a.line - line) ? b : a));
  return { symbol: nearest, line: 0 };
}

/** Frames come innermost first. */
export function anchorsIn(graph: Graph, text: string): Anchor[] {
  const anchors = [...new Set(text.split('\n'))].flatMap((row) =>
    [...row.matchAll(PLACE)].flatMap(([whole, path = '', line]) =>
      filesMeant(graph, path).map((file) =>
        line
          ? frameIn(graph, file, Number(line), new Set(row.replace(whole, '').match(/\w+/g)))
          : { symbol: file, line: 0 },
      ),
    ),
  );
  if (INNERMOST_LAST.test(text)) anchors.reverse();
  const isFirst = ({ symbol }: Anchor, at: number) => anchors.findIndex((one) => one.symbol.key === symbol.key) === at;
  return anchors.filter(isFirst).slice(0, MAX_ANCHORS);
}
