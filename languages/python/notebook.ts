/** Hands a notebook's code cells to the Python extractor, each line of code on the line where the JSON has it. */
import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { type FileBuilder, type LanguageImplementation, SkipFile } from 'spangraph/language';

/** Cell magics whose body is still Python. */
const PYTHON_MAGIC = /^%%(time|timeit|capture|prun)\b/;
/** `%magic`, `!command`, `files = !ls` and `name?`. */
const LINE_MAGIC = /^(\s*)(?:[%!][a-zA-Z%!./]|\w+\s*=\s*[%!]|[\w.]+\?+$).*/;

function textAt(node: Node, ...path: string[]): string | undefined {
  const value: unknown = findNodeAtLocation(node, path)?.value;
  return typeof value === 'string' ? value : undefined;
}

/** A cell's source is a list of strings, or one string. */
function stringsOf(cell: Node): Node[] {
  const source = findNodeAtLocation(cell, ['source']);
  return (source?.children ?? (source ? [source] : [])).filter(({ type }) => type === 'string');
}

async function extract(file: FileBuilder): Promise<void> {
  const root = parseTree(file.text);
  const cells = root && findNodeAtLocation(root, ['cells'])?.children;
  if (!root || !cells) throw new SkipFile('is not a notebook of format 4 or later');
  const kernel =
    textAt(root, 'metadata', 'kernelspec', 'language') ?? textAt(root, 'metadata', 'language_info', 'name');
  if (kernel && !/^python/i.test(kernel)) throw new SkipFile('is a notebook whose kernel is not Python');

  const lines: string[] = new Array(file.lines.count).fill('');
  for (const cell of cells) {
    if (textAt(cell, 'cell_type') !== 'code') continue;
    const strings = stringsOf(cell);
    const code = strings.map(({ value }) => String(value).trimEnd());
    if (code[0]?.startsWith('%%') && !PYTHON_MAGIC.test(code[0])) continue;
    const places = strings.map(({ offset }) => file.lines.lineAt(offset) - 1);
    const sharesLines = new Set(places).size < places.length || places.some((place) => lines[place]);
    if (sharesLines || code.some((line) => line.includes('\n'))) {
      file.diagnose('has cells with several lines of code on one line of JSON; save it with Jupyter to index them');
      continue;
    }
    for (const [at, place] of places.entries()) lines[place] = (code[at] ?? '').replace(LINE_MAGIC, '$1pass');
  }
  await file.extractAs('python', lines.join('\n'));
}

export default { extract } satisfies LanguageImplementation;
