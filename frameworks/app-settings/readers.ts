/** The keys that code reads by their paths, and the classes that it binds to sections. */
import {
  type Call,
  type Expr,
  type FileBuilder,
  FrameworkFile,
  type Word,
  wordsMatching,
  x,
} from 'spangraph/framework';
import { SECTIONS, useKey } from './vocabulary.js';

const TAKES_PATH = /^(get(Required)?Property|Get(Required)?Section|GetValue|BindConfiguration)$/;
const GIVES_SECTION = /^Get(Required)?Section$/;
const PLACEHOLDER = /\$\{([\w.-]+)/g;

function bindSection(file: FileBuilder, type: Expr | undefined, path: Expr | undefined): void {
  if (type && path) file.declare({ scope: SECTIONS, name: SECTIONS, form: 'variable', type, supertypes: [path] });
}

/** The argument of the `GetSection` call that gave this value. */
function pathOf(section: Expr | undefined): Expr | undefined {
  return section?.op === 'call' && GIVES_SECTION.test(section.args[0]?.name ?? '') ? section.args[1] : undefined;
}

function typeArgumentOf(call: Call | undefined): Expr | undefined {
  return call?.callee.op === 'apply' ? call.callee.args[1] : undefined;
}

function readBinding(file: FrameworkFile, call: Call): void {
  const { source } = file;
  const { name, decorates, args, receiver } = call;
  const typed = call.chain.find((one) => one.name === 'AddOptions');
  if (name === 'ConfigurationProperties' && decorates?.kind === 'class') {
    bindSection(source, x.instance(file.nameOf(decorates)), call.argument(0, 'prefix', 'value'));
  } else if (name === 'Configure') bindSection(source, typeArgumentOf(call), pathOf(args.at(-1)));
  else if (name === 'Get') bindSection(source, typeArgumentOf(call), pathOf(receiver));
  else if (name === 'Bind') bindSection(source, typeArgumentOf(typed) ?? args[0], pathOf(args[0]) ?? pathOf(receiver));
  else if (name === 'BindConfiguration') bindSection(source, typeArgumentOf(typed), args[0]);
}

function pathsIn({ name, decorates, written, receiver }: Call): Word[] {
  if (decorates) return written.node ? wordsMatching(written.node, PLACEHOLDER) : [];
  const isOfRoot = name === 'GetConnectionString' || TAKES_PATH.test(name);
  const word = isOfRoot && !pathOf(receiver) ? written.at(0).word : undefined;
  if (!word) return [];
  return [name === 'GetConnectionString' ? { ...word, text: `ConnectionStrings:${word.text}` } : word];
}

export function readUses(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  for (const call of file.calls) {
    readBinding(file, call);
    for (const path of pathsIn(call)) useKey(source, path);
  }
  for (const access of source.root?.descendants('element_access_expression') ?? []) {
    for (const path of wordsMatching(access, /^[\w.]*[cC]onfig(?:uration)?\["([\w:.-]+)"\]$/g)) useKey(source, path);
  }
}
