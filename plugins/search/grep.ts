/** The `text` and `regex` modes of `search`: every line that matches, under the symbol around it. */
import { Script } from 'node:vm';
import { chunks, counted, errorCode, groupBy, literally, messageOf, UsageError } from 'spangraph/plugin';
import {
  type Answer,
  type IndexedFile,
  line,
  type SearchRequest,
  SourceFile,
  section,
  type TextMatch,
  type ToolContext,
} from 'spangraph/tool';
import { matchAt, sourceFirst } from './pasted/lines.js';
import { pathFilter } from './ranking.js';
import { checkFilters } from './search.js';

const MAX_PATTERN = 2000;
const TIME_LIMIT_MS = 2000;
const FILES_AT_ONCE = 100;
/** A result is shown whole or not at all, so a symbol with many matches gives several. */
const LINES_PER_RESULT = 12;
/** No line is shown in fewer tokens, which tells how many a budget can hold. */
const MIN_LINE_TOKENS = 3;
/** Only a script can be stopped in the middle of a regular expression. */
const RUN_WORK = new Script('work()');

interface GrepRequest extends Pick<SearchRequest, 'query' | 'kind' | 'path'> {
  readonly mode: 'text' | 'regex';
  readonly limit: number | undefined;
}

interface FoundLine {
  readonly line: number;
  readonly column: number;
}

/** Case is ignored unless the query has a capital. */
function patternOf({ query, mode }: GrepRequest): RegExp {
  if (query.length > MAX_PATTERN) throw new UsageError(`the query is over ${MAX_PATTERN} characters; shorten it`);
  if (query.includes('\n')) throw new UsageError(`mode ${mode} matches single lines; give one line, or ask locate`);
  const hasCapital = /\p{Lu}/u.test(mode === 'regex' ? query.replace(/\\./g, '') : query);
  try {
    return new RegExp(mode === 'regex' ? query : literally(query), hasCapital ? '' : 'i');
  } catch (error) {
    throw new UsageError(`the query is no JavaScript regular expression: ${messageOf(error).split(': ').at(-1)}`);
  }
}

function linesMatching({ lines, text }: SourceFile, pattern: RegExp): FoundLine[] {
  const found: FoundLine[] = [];
  for (let index = 0; index < lines.length - Number(text.endsWith('\n')); index++) {
    const column = (lines[index] as string).search(pattern);
    if (column >= 0) found.push({ line: index + 1, column });
  }
  return found;
}

/** Gives the files with their matching lines, until the time is up. Reading them is not counted. */
function* scan(
  context: ToolContext,
  files: readonly IndexedFile[],
  pattern: RegExp,
): Generator<[SourceFile, FoundLine[]]> {
  let left = TIME_LIMIT_MS;
  for (const batch of chunks(files, FILES_AT_ONCE)) {
    const sources = batch.map((file) => new SourceFile(context, file));
    const found: [SourceFile, FoundLine[]][] = [];
    const work = () => {
      for (const source of sources) found.push([source, linesMatching(source, pattern)]);
    };
    const start = performance.now();
    try {
      RUN_WORK.runInNewContext({ work }, { timeout: Math.max(1, Math.round(left)) });
    } catch (error) {
      if (errorCode(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    }
    left -= performance.now() - start;
    yield* found;
    if (found.length < batch.length) return;
  }
}

function resultText(matches: readonly TextMatch[]): string {
  const { file, symbol } = matches[0] as TextMatch;
  const heading = symbol && !symbol.isFile ? `${file.path}  ${symbol.qualifiedName}` : file.path;
  return [heading, ...matches.map((match) => `  ${match.line}  ${match.text}`)].join('\n');
}

function resultJson(matches: readonly TextMatch[]): object {
  const { file, symbol } = matches[0] as TextMatch;
  const whole = { id: file.path, name: file.path, kind: 'file', file: file.path, start_line: 1, end_line: file.lines };
  return {
    ...(symbol?.toJSON() ?? whole),
    matches: matches.map(({ line, text }) => ({ file: file.path, line, text })),
  };
}

export function grep(context: ToolContext, request: GrepRequest): Answer {
  const { project, graph, budget } = context;
  const { query, mode, kind, limit } = request;
  const pattern = patternOf(request);
  const acceptsPath = pathFilter(project.root, request.path);
  // The words at the ends of a text may be parts of longer ones.
  const wholeWords = mode === 'text' ? query.split(/[^\p{L}\p{M}\p{N}_]+/u).slice(1, -1) : [];
  const files = sourceFirst(graph.filesHolding(wholeWords.join(' ')).filter(({ path }) => acceptsPath(path)));

  const matches: TextMatch[] = [];
  const counts = { searched: 0, files: 0, lines: 0 };
  for (const [source, all] of scan(context, files, pattern)) {
    const found = kind ? all.filter((one) => source.symbolAt(one.line)?.kind === kind) : all;
    const room = Math.ceil(budget / MIN_LINE_TOKENS) - matches.length;
    for (const one of found.slice(0, room)) matches.push(matchAt(source, one.line, one.column));
    counts.searched++;
    counts.files += Number(found.length > 0);
    counts.lines += found.length;
  }
  if (counts.lines === 0) checkFilters(context, request);

  const bySymbol = groupBy(matches, ({ file, symbol }) => symbol?.id ?? file.path);
  const results = [...bySymbol.values()].flatMap((group) => [...chunks(group, LINES_PER_RESULT)]);
  const stoppedAt = files[counts.searched]?.path;
  const rest = `${counted(files.length - counts.searched, 'file')} not searched`;
  return {
    note: line(
      stoppedAt
        ? `stopped after ${TIME_LIMIT_MS / 1000} s in ${stoppedAt}, with ${rest}; simplify the pattern, or give a path`
        : '',
    ),
    total: line(`${counted(counts.lines, 'line')} in ${counted(counts.files, 'file')}`, {
      lines: counts.lines,
      files: counts.files,
    }),
    results: section(results.slice(0, limit), resultText, {
      json: resultJson,
      total: results.length,
      more: 'raise limit for more',
    }),
  };
}
