/** A template is the Ruby between its tags, whose free names are locals, helpers or the controller's variables. */
import {
  declareTemplate,
  type Expr,
  endOfNext,
  type FileBuilder,
  type Piece,
  partOf,
  pascalCase,
  templateVariable,
  wholeOf,
  x,
} from 'spangraph/framework';
import { COMPONENT, CONTROLLER, HELPERS, instanceOfClass, NAME, RECORD, templateNameOf } from './vocabulary.js';

function codeOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  const opening = /<%(?:([%#])|[=-]*)/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const start = opening.lastIndex;
    opening.lastIndex = endOfNext(text, '%>', start);
    const code = partOf(wholeOf(text), start, opening.lastIndex);
    if (!match[1]) pieces.push(partOf(code, 0, code.text.replace(/-?%>$/, '').length), '\n');
  }
  return pieces;
}

function meaningOf(name: string, outer: Expr, template: string): Expr {
  const component = templateVariable(template, COMPONENT);
  if (name.startsWith('@')) {
    // A layout is rendered by every controller.
    const owners = [templateVariable(template, CONTROLLER), component, instanceOfClass('ApplicationController')];
    return x.member(x.firstKnown(owners), name);
  }
  const passed = templateVariable(template, name);
  // By convention, the partial `_story` is handed a `Story` as `story`.
  const local = template.endsWith(`/_${name}`) ? x.custom(RECORD, [passed, instanceOfClass(pascalCase(name))]) : passed;
  const methods = [x.member(component, name), x.member(x.scope(HELPERS), name), outer];
  return x.custom(NAME, [passed, x.signature([], local), ...methods], name, Number(local !== passed));
}

export async function extractTemplate(file: FileBuilder): Promise<void> {
  const template = templateNameOf(file.path);
  file.freeName = (name, outer) => meaningOf(name, outer, template);
  await file.extractCompiled('ruby', file.path.endsWith('.erb') ? codeOf(file.text) : [wholeOf(file.text)]);
  declareTemplate(file, template);
}
