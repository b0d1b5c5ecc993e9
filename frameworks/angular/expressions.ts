/** A template's expressions are TypeScript's, but for pipes. */
import {
  type Expr,
  type FileBuilder,
  indexOutside,
  partOf,
  splitOutside,
  type TemplateScope,
  trimmed,
  type Word,
  x,
} from 'spangraph/framework';
import { Op } from './names.js';

/** What an observable, an output or a model hands to its subscribers. */
export function emitted(source: Expr): Expr {
  return x.parameterOf(x.parameterOf(x.member(source, 'subscribe'), 0), 0);
}

function applyPipe(file: FileBuilder, scope: TemplateScope, input: Expr, pipe: Word): Expr {
  const [name, ...written] = splitOutside(pipe, ':');
  const args = written.map((argument) => lowerExpression(file, scope, argument));
  if (name.text === 'async') return x.firstKnown([emitted(input), x.await(input)]);
  if (name.text === 'slice') return input;
  return file.call(x.call(x.custom(Op.Pipe, [], name.text), [input, ...args]), name);
}

/** The items between brackets that hold a pipe. In an object, those are the values. */
function pipedItems(code: Word): Word[] {
  const items: Word[] = [];
  for (let open = indexOutside(code.text, '([{'); open < code.text.length; ) {
    const close = indexOutside(code.text, ')]}', open + 1);
    for (const item of splitOutside(partOf(code, open + 1, close), ',')) {
      if (!item.text.includes('|')) continue;
      items.push(code.text[open] === '{' ? trimmed(partOf(item, indexOutside(item.text, ':') + 1)) : item);
    }
    open = indexOutside(code.text, '([{', close + 1);
  }
  return items.filter(({ text }) => text);
}

/** Each inner pipe is lowered first. The parser then sees a name in its place, which is bound to its value. */
function lowerAroundPipes(file: FileBuilder, scope: TemplateScope, code: Word): Expr {
  const inner = scope.child();
  let text = '';
  for (const item of pipedItems(code)) {
    inner.bind(file.text.slice(item.start, item.end), lowerExpression(file, scope, item));
    text += code.text.slice(text.length, item.start - code.start) + '_'.repeat(item.text.length);
  }
  return inner.lower({ ...code, text: text + code.text.slice(text.length) });
}

export function lowerExpression(file: FileBuilder, scope: TemplateScope, written: Word): Expr {
  // To the linker `??` says the same as `||`, and it leaves every bar a pipe.
  const code = { start: written.start, end: written.end, text: written.text.replaceAll('||', '??') };
  if (!code.text.includes('|')) return scope.lower(code);
  const [input, ...pipes] = splitOutside(code, '|');
  return pipes.reduce((value, pipe) => applyPipe(file, scope, value, pipe), lowerAroundPipes(file, scope, input));
}
