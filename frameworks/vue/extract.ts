/** Finds the components of a file, in any of Vue's styles, and reads their templates. */
import {
  type Bus,
  type Call,
  camelCase,
  DOUBLE_BRACES,
  type Expr,
  type FileBuilder,
  FrameworkFile,
  isElement,
  keysChannel,
  names,
  parseMarkup,
  partOf,
  pascalCase,
  propertiesOf,
  propertyOf,
  type SyntaxNode,
  type Word,
  Written,
  wholeOf,
  wordsMatching,
  x,
} from 'spangraph/framework';
import { Component } from './component.js';
import { eventsScope, REGISTERED } from './names.js';
import { readOptions, withoutRefs } from './options.js';
import { readTemplate } from './template.js';

const DEFINERS = /^(define(Nuxt)?Component|createApp|Vue|Vue\.extend|\w+\.component)$/;
const SCRIPT_SETUP = /<script(?:"[^"]*"|[^<>"]){0,1000}?\ssetup\b/;
const STYLE_BINDING = /(?<=\bv-bind\(['"]?)[\w$.?]+/g;

interface Definition {
  readonly object: SyntaxNode;
  readonly options: Expr;
}

/** The callee as it is written, without type arguments. */
function calleeText({ node }: Call): string {
  return (node.field('function') ?? node.field('constructor'))?.text ?? '';
}

function defaultExport({ source }: FrameworkFile): SyntaxNode | undefined {
  return source.root?.children.find((node) => node.type === 'export_statement' && node.child('default'));
}

function definitionsIn(file: FrameworkFile): Definition[] {
  const found = file.calls.flatMap((call) => {
    const position = call.name === 'component' ? 1 : 0;
    const object = DEFINERS.test(calleeText(call)) ? call.written.at(position).node : undefined;
    return object?.type === 'object' ? { object, options: call.argument(position) ?? x.unknown } : [];
  });
  const statement = file.path.endsWith('.vue') ? defaultExport(file) : undefined;
  const object = new Written(statement?.field('value')).node;
  const options = statement && file.declarationAt(statement.start)?.type;
  return object?.type === 'object' && options ? [...found, { object, options }] : found;
}

function readMacro(file: FrameworkFile, call: Call, component: Component): void {
  const typeNode = call.node.field('type_arguments')?.children[0];
  const type = call.callee.op === 'apply' ? call.callee.args[1] : undefined;
  const first = call.written.at(0).node;
  if (call.name === 'defineProps' && type) component.declareTypedProps(typeNode, type);
  else if (call.name === 'defineProps') component.declareProps(first, call.argument(0) ?? x.unknown);
  else if (call.name === 'defineEmits') component.declareEvents(typeNode ?? first, type);
  else if (call.name === 'defineExpose') component.expose(withoutRefs(call.argument(0) ?? x.unknown));
  else if (call.name === 'withDefaults') {
    for (const { key } of propertiesOf(call.written.at(1).node)) names(file.source, component.props, key);
  } else if (call.name === 'defineModel') {
    const variable = file.declarationAt(call.node.parent?.field('name')?.start ?? -1);
    if (variable) component.declareModel(call.text(0) ?? 'modelValue', variable);
  }
}

/** The other side is in templates, which store their handlers in the event. */
const EVENTS: Bus = { name: 'vue events', carries: 'event', keepsOneSide: true };

/** `emit('save')` and `toRef(props, 'size')`, in scripts and in templates. */
function readNamingCalls(source: FileBuilder, component: Component): void {
  const events = x.scope(eventsScope(component.key));
  for (const call of new FrameworkFile(source).calls) {
    const word = call.written.at(call.name === 'toRef' ? 1 : 0).word;
    if (word && call.name === 'toRef') names(source, call.argument(0) ?? x.unknown, word);
    else if (word && /^\$?emits?$/.test(call.name)) {
      const symbol = names(source, events, { ...word, text: camelCase(word.text) });
      keysChannel.report(source, word, { kind: 'sends', bus: EVENTS, symbol });
    }
  }
}

/** The code in each `v-bind(…)` of the style blocks. */
function boundInStyles(text: string): Word[] {
  const start = text.search(/^<style\b/m);
  const styles = partOf(wholeOf(text), start < 0 ? text.length : start);
  return wordsMatching(styles, STYLE_BINDING);
}

async function readSingleFile(file: FrameworkFile, component: Component): Promise<void> {
  const { source } = file;
  for (const call of file.calls) readMacro(file, call, component);
  const type = file.declarationAt(defaultExport(file)?.field('declaration')?.field('name')?.start ?? -1);
  if (type?.form === 'type') {
    component.instance = x.instance(x.declared(type));
    component.declareTypedProps(undefined, component.instance);
  }
  const blocks = (await parseMarkup(wholeOf(source.text), DOUBLE_BRACES)).filter(isElement);
  const template = blocks.find(({ name }) => name.text === 'template');
  if (!template) return;
  const scope = await readTemplate(source, template.children, component, SCRIPT_SETUP.test(source.text));
  for (const code of boundInStyles(source.text)) scope.lower(code);
}

export async function extractComponents(source: FileBuilder): Promise<void> {
  const file = new FrameworkFile(source);
  for (const call of file.calls) {
    const [name, type] = call.name === 'component' ? [call.text(0), call.argument(1)] : [];
    if (name && type && !source.isTest)
      source.declare({ scope: REGISTERED, name: pascalCase(name), form: 'alias', type });
  }
  const isSingleFile = source.path.endsWith('.vue');
  const definitions = definitionsIn(file);
  const exported = defaultExport(file);
  const isExported = ({ object }: Definition) => object.closest('export_statement') === exported;
  const own = definitions.length === 1 && !isSingleFile ? definitions[0] : exported && definitions.findLast(isExported);
  const main = new Component(source, source.path);
  for (const [index, definition] of definitions.entries()) {
    const component = definition === own ? main : new Component(source, `${source.path}#${index}`);
    readOptions(file, component, definition.object, definition.options);
    const inline = new Written(propertyOf(definition.object, 'template')).word;
    if (inline) await readTemplate(source, await parseMarkup(inline, DOUBLE_BRACES), component, false);
  }
  if (isSingleFile) await readSingleFile(file, main);
  if (isSingleFile || own) readNamingCalls(source, main);
}
