import { parameter, UsageError, UserError } from 'spangraph/plugin';
import {
  type Answer,
  defineTool,
  findSymbol,
  type Graph,
  type GraphSymbol,
  line,
  onlyJson,
  onlyText,
  projectPath,
  section,
  type ToolContext,
} from 'spangraph/tool';
import { recordUse } from './usage.js';

/** Its caller has said just what it wants, and a cut would only cost another call. */
const DEFAULT_BUDGET = 4000;
const MAX_SYMBOLS = 50;
const MAX_LINE_LENGTH = 500;
const RANGE = /^\d+(-\d+)?$/;

interface Excerpt {
  readonly symbol: GraphSymbol;
  readonly start: number;
  readonly lines: readonly string[];
}

/** The innermost symbol around `first` that lasts until a line. */
function holderOf(graph: Graph, first: GraphSymbol, lastLine: number): GraphSymbol {
  const parent = first.endLine < lastLine ? graph.parent(first) : undefined;
  return parent?.path === first.path ? holderOf(graph, parent, lastLine) : first;
}

/** A file of text that no language or reader takes has no node, but its lines can still be read. */
function plainFile({ project, graph }: ToolContext, text: string): GraphSymbol | undefined {
  const [, path = '', line = 1] = /^(.*?)(?::(\d+)(?:-\d+)?)?$/s.exec(text.trim()) ?? [];
  const file = graph.file(projectPath(project.root, path));
  if (!file || file.category || file.lines === 0) return undefined;
  if (Number(line) > file.lines) throw new UserError(`${file.path} has lines 1 to ${file.lines}`);
  return graph.nodeOf(file);
}

/** `file:10-20` means those lines, which is how the rest of a cut answer is fetched. */
function excerptOf(toolContext: ToolContext, text: string, context: number): Excerpt {
  const { project, graph } = toolContext;
  const first = plainFile(toolContext, text) ?? findSymbol(graph, project.root, text);
  const [, from = first.startLine, to = first.endLine] = /:(\d+)-(\d+)$/.exec(text) ?? [];
  const symbol = holderOf(graph, first, Number(to));
  const lines = project.lines(graph, symbol.path);
  if (lines.at(-1) === '') lines.pop();
  if (lines.length === 0) return { symbol, start: 1, lines: symbol.doc.split('\n') };
  const start = Math.max(1, Number(from) - context);
  const shown = lines.slice(start - 1, Number(to) + context);
  return {
    symbol,
    start,
    lines: shown.map((one) => (one.length > MAX_LINE_LENGTH ? `${one.slice(0, MAX_LINE_LENGTH)}… (line cut)` : one)),
  };
}

/** A client may send `a.py:1-9,20-30` as one name. */
function splitRanges(name: string): string[] {
  const colon = name.lastIndexOf(':');
  const [first, ...others] = name.slice(colon + 1).split(',');
  const areRanges = colon > 0 && [first, ...others].every((range) => RANGE.test(range ?? ''));
  return areRanges ? [`${name.slice(0, colon)}:${first}`, ...others] : [name];
}

/** In `a.py:1-9,20-30,42`, the later lines are of the same file, unless a symbol has such a number as its name. */
function withFiles(graph: Graph, names: readonly string[]): string[] {
  let file: string | undefined;
  return names.map((name) => {
    if (file && RANGE.test(name) && graph.symbolsNamed(name).length === 0) return `${file}:${name}`;
    file = /^(.+):\d+(-\d+)?$/.exec(name)?.[1];
    return name;
  });
}

function sourceSection({ symbol, start, lines }: Excerpt) {
  // Dropping the shared indentation would save tokens, but an agent edits by quoting the exact text.
  const numbered = lines.map((text, index) => `${start + index} ${text}`.trimEnd());
  return section(numbered, String, {
    more: (shown) => `fetch ${symbol.path}:${start + shown}-${start + lines.length - 1} for the rest`,
  });
}

export const fetch = defineTool({
  name: 'fetch',
  title: 'Read symbols',
  description: 'Numbered source of exactly these symbols, in place of reading whole files.',
  input: {
    symbols: parameter.list('Names, ids, file:line or file:from-to').required(),
    context: parameter.integer('Lines either side', { max: 1000 }).default(0),
  },
  toolsets: ['agent', 'lean', 'locate'],
  defaultBudget: DEFAULT_BUDGET,
  sample: ({ symbols }) => (symbols.length > MAX_SYMBOLS ? undefined : { targets: symbols }),
  run(toolContext, { symbols: given, context }) {
    const symbols = given.flatMap(splitRanges);
    if (symbols.length === 0 || symbols.length > MAX_SYMBOLS)
      throw new UsageError(`symbols takes 1 to ${MAX_SYMBOLS} names, not ${symbols.length}`);
    const excerpts: Excerpt[] = [];
    const errors: UserError[] = [];
    for (const text of withFiles(toolContext.graph, symbols)) {
      try {
        excerpts.push(excerptOf(toolContext, text, context));
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        errors.push(error);
      }
    }
    if (excerpts.length === 0) throw errors[0];
    const answer: Answer = { errors: section(errors, ({ message }) => message, { json: ({ message }) => message }) };
    for (const [index, excerpt] of excerpts.entries()) {
      recordUse(toolContext.project, excerpt.symbol);
      answer[`symbol_${index}`] = onlyText(line((labels) => labels.placed(excerpt.symbol)));
      answer[`source_${index}`] = onlyText(sourceSection(excerpt));
    }
    const json = ({ symbol, start, lines }: Excerpt) => ({
      ...symbol.toJSON(),
      first_line: start,
      source: lines.join('\n'),
    });
    return { ...answer, results: onlyJson(section(excerpts, String, { json })) };
  },
});
