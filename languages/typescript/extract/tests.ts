/** Recognises test files, and the calls that define tests and suites. */
import type { SyntaxNode } from 'spangraph/language';
import type { Context } from './context.js';
import { isFunction, stringOf } from './syntax.js';

const DEFINERS = new Set('describe it test suite context specify bench fdescribe xdescribe fit xit xtest'.split(' '));
const HOOKS = /^(before|after|step$|use$|extend$|macro$)/;
const RUNNERS = /^(node:test|bun:test|vitest|ava|tape?|mocha|uvu|@jest\/globals|@playwright\/test)$/;

/** Accepts `it`, `it.only`, `describe.each(rows)`, `Deno.test` and `t.test`. */
function definesTest(callee: SyntaxNode | undefined, context: Context): boolean {
  if (callee?.type === 'call_expression') return definesTest(callee.field('function'), context);
  if (callee?.type === 'member_expression') {
    const property = callee.field('property')?.text ?? '';
    if (property === 'test' && (context.file.isTest || callee.field('object')?.text === 'Deno')) return true;
    return !HOOKS.test(property) && definesTest(callee.field('object'), context);
  }
  if (callee?.type !== 'identifier' || !DEFINERS.has(callee.text)) return false;
  const binding = context.values.get(callee.text);
  return context.file.isTest || !binding || RUNNERS.test(binding.specifier ?? '');
}

/** Makes a symbol of a call that defines a test or a suite, named by its title. */
export function noteTest(call: SyntaxNode, callee: SyntaxNode, context: Context): void {
  const args = call.field('arguments')?.children ?? [];
  const title = args[0];
  if (!title || args.length < 2 || isFunction(title)) return;
  const callback = args.findLast(isFunction);
  if ((!callback && title.type !== 'string') || (!callback && callee.type !== 'identifier')) return;
  if (!definesTest(callee, context)) return;
  const name = stringOf(title) ?? (title.type === 'template_string' ? title.text.slice(1, -1) : title.text);
  const node = call.parent?.type === 'expression_statement' ? call.parent : call;
  const signature = `${callee.text.slice(0, 40)}(${title.text})`;
  context.file.symbol({ name: name.trim() || '<untitled>', kind: 'test', node, nameNode: title, signature });
}
