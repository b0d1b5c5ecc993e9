/** Picks the spellings that could only be meant as a symbol or a file. The policy then asks which one. */

import { type Expr, x } from 'spangraph/language';
import { cached } from 'spangraph/plugin';
import { type Markup, Setting } from './markup.js';

const NAME =
  /^(?:new |await |class |def |fn |func )?[@&*]?\.?([A-Za-z_$][\w$]*(?:(?:\.|::|#|->)[A-Za-z_$][\w$]*)*)(!?\(.*)?$/;
const PATH = /^(?:\.{0,2}\/)?(?:[\w@.-]+\/)*[\w.-]*\.[A-Za-z]\w{0,9}(?=(?::\d+(?:-\d+)?)?$)/;
const PROSE_WORD = /(?<![\w./:@#$%=&?-])[A-Za-z_][\w-]{0,80}(?:(?:[./]|::)[A-Za-z_][\w-]{0,80}){0,12}(?:\(\))?/g;
/** No word of a natural language is spelled like this. */
const UNLIKE_PROSE = /[a-z\d]_[a-zA-Z]|^[a-z]{2,}[A-Z][a-z]|\(\)$|\w\w(\.|::)\w\w/;
/** No ordinary word is spelled like this either, but brand names are, so these count only in a code span. */
const UNLIKE_WORD = /[A-Za-z\d]_[A-Za-z]|[a-z][A-Z]|^[A-Z]\w*[a-z]|^_[a-z]/;

const DOMAIN = /\.(com|org|net|io|dev)$/;

function expressionOf(text: string, setting: number): Expr {
  const options: Expr[] = [];
  const path = setting === Setting.Prose || setting === Setting.CodeSpan ? PATH.exec(text)?.[0] : undefined;
  if (path) options.push(x.custom('path', [], path));
  const [, name, call] = NAME.exec(text) ?? [];
  const parts = name?.split(/\.|::|#|->/) ?? [];
  const isTelling = parts.length > 1 || call || setting === Setting.Reference || UNLIKE_WORD.test(name ?? '');
  if (name && isTelling) options.push(x.custom('symbol', [], parts.join('.'), setting));
  return options.length > 1 ? x.custom('either', options) : (options[0] ?? x.unknown);
}

export function mentionsIn(markup: Markup): { expr: Expr; at: number }[] {
  const inProse = [...markup.prose.matchAll(PROSE_WORD)]
    .filter(([word]) => UNLIKE_PROSE.test(word) && !DOMAIN.test(word))
    .map(({ 0: text, index: at }) => ({ text, at, setting: Setting.Prose }));
  const shared = new Map<string, Expr>();
  return [...markup.names, ...inProse].map(({ text, at, setting }) => ({
    expr: cached(shared, setting + text, () => expressionOf(text.trim().slice(0, 200), setting)),
    at,
  }));
}
