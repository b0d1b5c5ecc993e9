import type { FileBuilder, LanguageImplementation } from 'spangraph/language';
import { EXTENSION_BLOCK } from './names.js';
import { lowerNamespaceBody } from './namespaces.js';
import { policy } from './policy.js';
import { Scope } from './scope.js';
import { testRunner } from './test-runner.js';

const GRAMMAR = { name: 'c_sharp' };
const EXTENSION_KEYWORD =
  /\bextension(?<=(?:^|[{};])[ \t]{0,80}extension)(?=\s{0,9}(?:<[^(){};]{1,200}>)?\([^{};]{1,400}\{)/gm;

/** The text with conditional directives blanked, and all but the first branch of each. */
function firstBranches(text: string): string {
  /** For each open `#if`, whether its first branch has ended. */
  const open: boolean[] = [];
  const blankLine = (line: string) => {
    const directive = /^\s*#\s*(if|elif|else|endif)\b/.exec(line)?.[1];
    if (directive === 'if') open.push(false);
    else if (directive === 'endif') open.pop();
    else if (directive && open.length > 0) open[open.length - 1] = true;
    return directive || open.includes(true) ? ' '.repeat(line.length) : line;
  };
  return text.split('\n').map(blankLine).join('\n');
}

/** The grammar takes `#if` only around whole members and statements. Elsewhere, one branch has to do. */
async function parsableText(file: FileBuilder): Promise<string> {
  const text = file.text.replace(EXTENSION_KEYWORD, `class ${EXTENSION_BLOCK}`);
  if (!text.includes('#if')) return text;
  const parse = await file.snippetParser(GRAMMAR);
  if (parse(text).descendants('ERROR').length === 0) return text;
  if (/#\s*el(se|if)\b/.test(file.text)) file.diagnose('has #if inside a declaration; only first branches are indexed');
  return firstBranches(text);
}

async function extract(file: FileBuilder): Promise<void> {
  const root = await file.parse(GRAMMAR, await parsableText(file));
  lowerNamespaceBody(root.children, Scope.of(file));
}

export default { extract, policy, testRunner } satisfies LanguageImplementation;
