/** What controllers, mailables, components and templates render, and the variables that they pass. */
import {
  type Call,
  type Expr,
  type FileBuilder,
  FrameworkFile,
  names,
  pascalCase,
  renders,
  Space,
  type Word,
  x,
} from 'spangraph/framework';
import { templateNameOf } from './compile.js';

const RENDERS_VIEW = /^(view|markdown|Content|__(include\w*|extends|component|each))$/;
const SHARES_PROPERTIES = /\bextends\s+\w*(Mailable|Component)\b/;
const COMPONENT_CLASSES = ['php:App', 'View', 'Components'];

/** The properties of a mailable or a component are its template's variables. */
function propertiesOf({ declarations, text }: FileBuilder): Expr[] {
  const owner = SHARES_PROPERTIES.test(text) ? declarations.find(({ form }) => form === 'type') : undefined;
  if (!owner) return [];
  const self = x.instance(x.declared(owner));
  const properties = declarations.filter(({ scope, name }) => scope === owner.members && name.startsWith('$'));
  return [x.shape(properties.map(({ name }) => x.named(name.slice(1), x.member(self, name))))];
}

function variablesOf(call: Call): Expr[] {
  const [, list = x.unknown, item] = call.args;
  if (call.name === '__each') return item ? [x.shape([x.named(item.name, x.element(list))])] : [];
  const added = call.chain.flatMap((one) => {
    const [key, value] = one.name === 'with' ? one.args : [];
    return key && value ? x.shape([x.named(key.name, value)]) : (key ?? []);
  });
  return [...call.args.filter(({ op }) => op !== 'literal'), call.argument('with', 'data') ?? [], ...added].flat();
}

/** `<x-forms.input>` is a class if there is one, and else a template. */
function readTag(source: FileBuilder, call: Call, word: Word): void {
  const path = word.text.split('.').map(pascalCase);
  const namespace = x.scope([...COMPONENT_CLASSES, ...path.slice(0, -1)].join('\\'));
  names(source, namespace, { ...word, text: path.at(-1) ?? '' }, { space: Space.Type, relation: 'calls' });
  const name = `components.${word.text}`;
  renders(source, { names: [name, `${name}.index`], at: word, variables: variablesOf(call) });
}

export function extract(source: FileBuilder): void {
  const shares = source.compiled && templateNameOf(source.path);
  for (const call of FrameworkFile.of(source).calls) {
    const { name, written, receiver } = call;
    const isTag = name === '__tag';
    if (!isTag && !RENDERS_VIEW.test(name) && !(name === 'make' && receiver?.name === 'View')) continue;
    const position = /^__include(When|Unless)$/.test(name) || receiver?.name === 'Route' ? 1 : 0;
    for (const word of written.at('view', 'markdown', position).words) {
      if (isTag) readTag(source, call, word);
      else {
        const variables = [...variablesOf(call), ...propertiesOf(source)];
        renders(source, { names: [word.text.replace(/^.*::/, '').replaceAll('/', '.')], at: word, variables, shares });
      }
    }
  }
}
