/** Records what the preprocessor saw: includes, macros, and the names in code that was never parsed. */
import { type Expr, ParameterFlag, Space, SymbolFlag, x } from 'spangraph/language';
import { COMPUTED_INCLUDE, CTrait, GLOBAL_SCOPE, INCLUDES_SCOPE, isSourceFile } from '../model.js';
import { isKeyword } from '../preprocess/keywords.js';
import { type Directive, END, type Token } from '../preprocess/tokens.js';
import { INT, stringLiteral } from './types.js';
import type { Unit } from './unit.js';

const ANY_ARGUMENTS = [x.spread(x.unknown)];
const MACRO_SIGNATURE = x.signature([x.parameter('...', x.unknown, ParameterFlag.Rest)], x.unknown);

export function recordIncludes(unit: Unit): void {
  const { file, source } = unit;
  const listed: string[] = [];
  for (const directive of source.includes) {
    const written = file.text.slice(directive.tokens[1]?.start ?? directive.end, directive.end);
    const [, opener, path] = /^([<"])([^>"\n]+)/.exec(written) ?? [];
    const specifier = path ? `${opener}${path}` : COMPUTED_INCLUDE;
    listed.push(specifier);
    if (!path) continue;
    const target = x.module(specifier);
    file.imports(path, directive, target);
    if (unit.isCpp || !isSourceFile(path)) continue;
    unit.includesSource = true;
    file.declare({ scope: file.path, name: '*', form: 'alias', type: target });
  }
  if (listed.length > 0) {
    file.declare({ scope: INCLUDES_SCOPE, name: file.path, form: 'variable', tag: listed.join('\n') });
  }
}

function constantValue(body: readonly Token[]): Expr {
  const [token] = body;
  if (!token || body.length > 1) return x.unknown;
  if (token.text.startsWith('"')) return stringLiteral(token.text.slice(1, -1));
  // A number's digits would cost memory for millions of register addresses, and nothing asks for them.
  return token.kind === 'number' ? INT : x.unknown;
}

/** `#define BEGIN_NAMESPACE namespace lib {` is masked where it is used, so the names of `lib` end up global. */
function declareOpenedNamespace(body: readonly Token[], unit: Unit): void {
  const at = body.findIndex(({ text }) => text === 'namespace');
  const name = at < 0 ? undefined : body[at + 1];
  if (name?.kind !== 'word' || body.at(-1)?.text !== '{' || name.text === 'std') return;
  const members = `${GLOBAL_SCOPE}::${name.text}`;
  unit.file.declare({ scope: GLOBAL_SCOPE, name: name.text, form: 'namespace', members });
  unit.file.declare({ scope: members, name: '*', form: 'alias', type: x.scope(GLOBAL_SCOPE) });
}

/** Gives the body, with the macro's parameters made nameless. */
function declareMacro(directive: Directive, unit: Unit): Token[] {
  const { tokens } = directive;
  const name = tokens[1] as Token;
  const takesArguments = tokens[2]?.text === '(' && tokens[2].start === name.end;
  const bodyStart = takesArguments ? tokens.findIndex(({ text }) => text === ')') + 1 : 2;
  const parameters = tokens.slice(2, bodyStart).map(({ text }) => text);
  const body = tokens
    .slice(bodyStart)
    .map((token) => (token.kind === 'word' && parameters.includes(token.text) ? END : token));
  const isGuard =
    body.length === 0 && directive === unit.source.defines[0] && /_H(?:PP|XX)?_*$|_INCLUDED/.test(name.text);
  // `#define name name` only announces a function.
  if (isGuard || (body.length === 1 && body[0]?.text === name.text)) return [];

  const isShort = !takesArguments && directive.end - directive.start < 120;
  const symbol = unit.symbol({
    name: name.text,
    kind: 'macro',
    node: directive,
    nameNode: name,
    signature: unit.file.text.slice(directive.start, isShort ? directive.end : tokens[bodyStart - 1]?.end),
    flags: unit.isHeader ? SymbolFlag.Exported : 0,
  });
  unit.declare(
    {
      scope: GLOBAL_SCOPE,
      name: name.text,
      form: takesArguments ? 'function' : 'variable',
      space: takesArguments ? Space.Value : Space.Value | Space.Type,
      traits: CTrait.Macro | CTrait.Internal,
      type: takesArguments ? MACRO_SIGNATURE : constantValue(body),
      symbol,
    },
    name.start,
  );
  if (unit.isCpp) declareOpenedNamespace(body, unit);
  return body;
}

/** Gives the bodies, for `scanUnparsed`. */
export function declareMacros(unit: Unit): Token[][] {
  return unit.source.defines
    .map((directive) => declareMacro(directive, unit))
    .filter((body) => body.some(({ kind }) => kind === 'word'));
}

/** Records the calls and names in tokens that need not be whole expressions. Receivers and arguments stay unknown. */
export function scanUnparsed(tokens: readonly Token[], unit: Unit): void {
  const { file, top, isCpp } = unit;
  const declared = new Set<string>();
  let qualifier: Expr | undefined;
  tokens.forEach((token, at) => {
    const { kind, text, start } = token;
    if (kind !== 'word') return;
    const before = tokens[at - 1] ?? END;
    const after = tokens[at + 1]?.text;
    const owner = before.text === '::' ? qualifier : undefined;
    qualifier = undefined;
    const isPasted = before.text === '##' || before.text === '#' || after === '##';
    if (isPasted || isKeyword(text, isCpp) || text === '__VA_ARGS__' || declared.has(text)) return;
    if (before.text === '.' || before.text === '->') {
      if (after === '(') file.call(x.call(x.member(x.unknown, text), ANY_ARGUMENTS), token);
      return;
    }
    const isTag = /^(?:struct|union|enum)$/.test(before.text);
    const followsType =
      before.kind === 'word' && !isTag && !/^(?:return|else|do|case|new|throw|const)$/.test(before.text);
    if (followsType || (after === '=' && (before.text === '*' || before.text === ')'))) {
      declared.add(text);
      return;
    }
    const space = isTag || after === '::' ? Space.Type : after === '(' ? Space.Value : Space.Value | Space.Type;
    const named = owner ? x.member(owner, text, space) : unit.name(text, space, top, start);
    // Here a name may be one that only the place of expansion declares, so it is never missing.
    const target = x.custom('tentative', [named], text);
    if (after === '::') qualifier = named;
    else if (after === '(') file.call(x.call(target, ANY_ARGUMENTS), token);
    else file.reference('references', target, token);
  });
}
