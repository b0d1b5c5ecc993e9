/** Which template a function or a generic view renders and with what, and the filters and tags that code registers. */
import {
  type Call,
  type Expr,
  type FileBuilder,
  FrameworkFile,
  renders,
  type SyntaxNode,
  type Word,
  Written,
  x,
} from 'spangraph/framework';
import { FILTERS, TAGS } from './vocabulary.js';

const RENDERS_TEMPLATE =
  /^(render|render_to_(string|response)|(render|stream|get)_template|(Simple)?TemplateResponse|as_view|inclusion_tag)$/;
const REGISTERS_FILTER = /^(filter|(app_)?template_filter)$/;
const REGISTERS_TAG = /^((simple_|simple_block_|inclusion_)?tag|(app_)?template_global)$/;
const GENERIC_VIEW = /\b\w*(Detail|List|Create|Update|Delete)View\b/;
const USUAL_SUFFIX: Readonly<Record<string, string>> = {
  Detail: 'detail',
  List: 'list',
  Create: 'form',
  Update: 'form',
  Delete: 'confirm_delete',
};

function assignmentsTo(name: string, within: SyntaxNode | undefined): SyntaxNode[] {
  return within?.descendants('assignment').filter((node) => node.field('left')?.text === name) ?? [];
}

/** The language keeps no expression for a local, so the value of its latest assignment is used. */
function valueAt(file: FrameworkFile, node: SyntaxNode | undefined): Expr {
  if (node?.type === 'subscript' && node.child('slice')) return valueAt(file, node.field('value'));
  const isName = node?.type === 'identifier';
  const earlier = isName ? assignmentsTo(node.text, node.closest('function_definition')) : [];
  const assignment = earlier.findLast(({ end }) => end <= (node?.start ?? 0));
  if (assignment) return valueAt(file, assignment.field('right'));
  return (node && /^(identifier|attribute|call)$/.test(node.type) && file.exprAt(node)) || x.unknown;
}

/** What `context['key'] = value` and `context.update(...)` add within a function or a class. */
function addedIn(file: FrameworkFile, within: SyntaxNode | undefined, variable: RegExp): Expr[] {
  const stored = (within?.descendants('assignment') ?? []).flatMap((node) => {
    const left = node.field('left');
    const key = variable.test(left?.field('value')?.text ?? '') && new Written(left?.field('subscript')).word;
    return key ? x.named(key.text, valueAt(file, node.field('right'))) : [];
  });
  const updates = (within?.descendants('call') ?? []).flatMap((node) => {
    const call = file.callAt(node);
    const isUpdate = call?.name === 'update' && variable.test(node.field('function')?.field('object')?.text ?? '');
    return call && (isUpdate || call.name === 'get_context_data') ? passedBy(call) : [];
  });
  return [x.shape(stored), ...updates];
}

function passedBy({ expr }: Call): Expr[] {
  const args = expr.args.slice(1);
  const values = args.map((one) => (one.op === 'named' || one.op === 'spread' ? (one.args[0] as Expr) : one));
  const dictionaries = values.filter(
    ({ op }, at) => op !== 'literal' && (args[at]?.op !== 'named' || /context/.test(args[at].name)),
  );
  return [x.shape(args.filter(({ op }) => op === 'named')), ...dictionaries];
}

function readRendering(file: FrameworkFile, call: Call): void {
  const { written, node, decorates } = call;
  const [word] = [...written.at('template_name', 'name', 'template').words, ...written.words];
  if (!word) return;
  const passer = call.chain.find(({ name }) => name === 'render') ?? call;
  const variables = [...passedBy(passer), ...(decorates ? [x.call(file.nameOf(decorates))] : [])];
  const locals = passer.written.node?.descendants('identifier').map(({ text }) => text) ?? [];
  variables.push(...addedIn(file, node.closest('function_definition'), new RegExp(`^(${locals.join('|') || '_'})$`)));
  renders(file.source, { names: [word.text], at: word, from: decorates, variables });
}

function attributeOf(type: SyntaxNode, name: string): SyntaxNode | undefined {
  const own = assignmentsTo(name, type).find(
    (node) => node.closest('function_definition', 'class_definition') === type,
  );
  return own?.field('right');
}

/** What Django's generic views put in the context. */
function genericVariables(type: SyntaxNode, self: Expr, kind: string | undefined): Expr[] {
  const model = attributeOf(type, 'model')?.text.toLowerCase();
  const alias = new Written(attributeOf(type, 'context_object_name')).word?.text;
  const row = x.firstKnown([x.instance(x.member(self, 'model')), x.element(x.member(self, 'queryset'))]);
  const rows = x.firstKnown([x.member(x.member(self, 'model'), 'objects'), x.member(self, 'queryset')]);
  const spellings =
    kind === 'List' ? ['object_list', 'page_obj', alias ?? `${model}_list`] : ['object', alias ?? model];
  const fields = spellings.flatMap((name) => (kind && name ? x.named(name, kind === 'List' ? rows : row) : []));
  const returned = x.call(x.member(self, 'get_context_data'));
  const own = [x.named('view', self), x.named('form', x.instance(x.member(self, 'form_class')))];
  return [x.shape([...fields, ...own]), returned, x.member(self, 'extra_context')];
}

function usualTemplate({ path }: FrameworkFile, type: SyntaxNode, kind: string | undefined): Word | undefined {
  const model = attributeOf(type, 'model');
  const application = /(\w+)\/views(\.py$|\/)/.exec(path)?.[1];
  if (!model || !kind) return undefined;
  return {
    text: `${application}/${model.text.toLowerCase()}_${USUAL_SUFFIX[kind]}.html`,
    start: model.start,
    end: model.end,
  };
}

function readViewClass(file: FrameworkFile, type: SyntaxNode): void {
  const kind = GENERIC_VIEW.exec(type.field('superclasses')?.text ?? '')?.[1];
  const word = new Written(attributeOf(type, 'template_name')).word ?? usualTemplate(file, type, kind);
  const declaration = file.declarationAt(type.field('name')?.start ?? -1);
  if (!word || !declaration) return;
  const self = x.instance(x.declared(declaration));
  const variables = [...genericVariables(type, self, kind), ...addedIn(file, type, /^(\w*(context|data)|ctx|kwargs)$/)];
  renders(file.source, { names: [word.text], at: word, from: declaration.symbol, variables });
}

function register(file: FrameworkFile, call: Call, scope: string): void {
  const declaration = call.decorates && file.declarationAt(call.decorates.nameStart);
  const name = call.text('name') ?? (call.name === 'inclusion_tag' ? undefined : call.text(0));
  if (declaration) file.source.declare({ ...declaration, scope, name: name ?? declaration.name });
}

export function readViews(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  for (const call of file.calls) {
    if (RENDERS_TEMPLATE.test(call.name)) readRendering(file, call);
    if (REGISTERS_FILTER.test(call.name)) register(file, call, FILTERS);
    else if (REGISTERS_TAG.test(call.name)) register(file, call, TAGS);
  }
  for (const type of source.root?.descendants('class_definition') ?? []) readViewClass(file, type);
}
