/** Publishes what templates need to know of classes: selectors, pipes, inputs, outputs, and whose template a file is. */
import {
  type Call,
  type DeclarationDraft,
  type Expr,
  type FileBuilder,
  FrameworkFile,
  type SyntaxNode,
  type Written,
  x,
} from 'spangraph/framework';
import { folderOf, joinPath } from 'spangraph/plugin';
import { lowerExpression } from './expressions.js';
import { Binding, bindingMember, Scope } from './names.js';
import { keysOf } from './selectors.js';
import { openTemplate, readTemplate } from './template.js';

const SIGNAL = /^(input|model|output|outputFromObservable)(\.required)?$/;

function publishBinding(file: FileBuilder, member: DeclarationDraft, kind: number, name: string): void {
  const { scope, symbol } = member;
  file.declare({ scope, name: bindingMember(kind, name), form: 'variable', symbol, type: x.declared(member) });
}

/** The name that a template uses, if it is not the member's own. */
function aliasIn(args: Written): string | undefined {
  return args.items.map((argument) => argument.at('alias').word?.text).find(Boolean);
}

function readSignal(file: FrameworkFile, { node, written }: Call): void {
  const kind = SIGNAL.exec(node.field('function')?.text ?? '')?.[1];
  const nameNode: SyntaxNode | undefined = node.parent?.type.endsWith('field_definition')
    ? node.parent.field('name')
    : undefined;
  const member = kind && nameNode && file.declarationAt(nameNode.start);
  if (!member) return;
  const name = aliasIn(written) ?? member.name;
  publishBinding(file.source, member, kind.startsWith('output') ? Binding.Output : Binding.Input, name);
  if (kind === 'model') publishBinding(file.source, member, Binding.Output, `${name}Change`);
}

/** `inputs: ['size', 'tone: colour']` */
function readListedBindings(file: FileBuilder, list: Written, kind: number, type: DeclarationDraft, self: Expr): void {
  for (const word of list.words) {
    const [member = '', name = member] = word.text.split(':').map((part) => part.trim());
    file.reference('references', x.member(self, member), word);
    file.declare({ scope: type.members, name: bindingMember(kind, name), form: 'alias', type: x.member(self, member) });
  }
}

/** `host: { '(click)': 'toggle()', '[class.open]': 'isOpen' }` */
async function readHost(file: FileBuilder, host: Written, self: Expr): Promise<void> {
  if (!host.node) return;
  const scope = await openTemplate(file, self);
  for (const { key, value } of host.entries) {
    if (value.word && key.text.startsWith('(')) scope.run(value.word);
    if (value.word && key.text.startsWith('[')) lowerExpression(file, scope, value.word);
  }
}

async function readClass(file: FileBuilder, decorator: Call, type: DeclarationDraft): Promise<void> {
  const options = decorator.written.at(0);
  const self = x.instance(x.declared(type));
  const publish = (scope: string, name: string, tag: string) =>
    file.declare({ scope, name, form: 'variable', symbol: type.symbol, type: self, tag });

  const pipe = options.at('name').word?.text;
  if (pipe && decorator.name === 'Pipe') publish(Scope.Pipes, pipe, pipe);
  const selector = options.at('selector').word?.text ?? '';
  for (const key of keysOf(selector)) publish(Scope.Selectors, key, selector);
  readListedBindings(file, options.at('inputs'), Binding.Input, type, self);
  readListedBindings(file, options.at('outputs'), Binding.Output, type, self);
  await readHost(file, options.at('host'), self);

  const inline = options.at('template').word;
  if (inline) await readTemplate(file, inline, self);
  const url = options.at('templateUrl').word;
  if (!url) return;
  publish(Scope.Templates, joinPath(folderOf(file.path), url.text), '');
  file.reference('references', x.module(url.text.startsWith('.') ? url.text : `./${url.text}`), url);
}

export async function extractClasses(source: FileBuilder): Promise<void> {
  if (source.decorations.length === 0) return;
  const file = new FrameworkFile(source);
  for (const call of file.calls) {
    const { name, decorates } = call;
    const declaration = decorates && file.declarationAt(decorates.nameStart);
    if (!declaration) readSignal(file, call);
    else if (name === 'Component' || name === 'Directive' || name === 'Pipe')
      await readClass(source, call, declaration);
    else if (name === 'Input' || name === 'Output') {
      publishBinding(source, declaration, Binding[name], call.text(0) ?? aliasIn(call.written) ?? declaration.name);
    }
  }
}
