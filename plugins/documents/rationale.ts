/** WHY, NOTE and HACK comments. They are read from a symbol's span when asked for, so indexing pays nothing. */
import { type Answer, type GraphSymbol, section, type ToolContext } from 'spangraph/tool';

const TAGGED =
  /(?:^|\s)(\/\/[/!]?|\/\*+|#+|--|;+|%+|<!--|\(\*|\*)[ \t]*(WHY|NOTE|HACK|RATIONALE|IMPORTANT|SAFETY|(?:Why|Note|Hack)(?=:))\b(?:\([^)]*\))?[:\s-]*(.*)/;
const CLOSER = /\s*(\*\/|-->|\*\)).*/;
const MAX_TEXT = 300;

interface Rationale {
  readonly line: number;
  readonly tag: string;
  readonly text: string;
}

function rationaleAt(lines: readonly string[], index: number): Rationale | undefined {
  const line = (lines[index] as string).slice(0, 1000);
  const match = TAGGED.exec(line);
  if (!match) return undefined;
  const [, opener = '', tag = '', first = ''] = match;
  const before = line.slice(0, match.index);
  const isInString = ['"', "'", '`'].some((quote) => before.split(quote).length % 2 === 0);
  if (isInString || (opener === '*' && before.trim())) return undefined;

  const marker = opener.startsWith('/*') ? '*' : opener;
  const parts = [first];
  // A comment after code ends with its line; one on lines of its own runs to the end of its paragraph.
  for (let at = index + 1; !before.trim() && !CLOSER.test(parts.at(-1) as string) && parts.length < 10; at++) {
    const next = lines[at]?.trim() ?? '';
    const words = next.slice(marker.length).trim();
    if (!next.startsWith(marker) || !/\w/.test(words) || TAGGED.test(next)) break;
    parts.push(words);
  }
  const text = parts.join(' ').replace(CLOSER, '').trim();
  return {
    line: index + 1,
    tag: tag.toUpperCase(),
    text: text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text,
  };
}

export function rationaleOf({ project, graph }: ToolContext, symbol: GraphSymbol): Answer {
  const lines = symbol.file.category === 'code' && symbol.path ? project.lines(graph, symbol.path) : [];
  const found: Rationale[] = [];
  for (let index = symbol.startLine - 1; index < Math.min(symbol.endLine, lines.length); index++) {
    const rationale = rationaleAt(lines, index);
    if (!rationale?.text) continue;
    let owner = graph.symbolAt(symbol.path, rationale.line);
    // A comment above a field that a constructor assigns is the constructor's too.
    while (owner && owner.key !== symbol.key && !owner.isFile && /field|variable|property|constant/.test(owner.kind)) {
      owner = graph.parent(owner);
    }
    if (owner?.key === symbol.key) found.push(rationale);
  }
  return { rationale: section(found, ({ line, tag, text }) => `${tag} at ${line}: ${text}`, { weight: 2 }) };
}
