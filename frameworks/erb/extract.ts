/** What actions and templates render, which methods are helpers, and the attributes that a form's fields name. */
import {
  type Call,
  type DeclarationDraft,
  type Expr,
  type FileBuilder,
  FrameworkFile,
  names,
  plural,
  renders,
  SymbolFlag,
  singular,
  templateVariable,
  x,
} from 'spangraph/framework';
import { fileNameOf, folderOf } from 'spangraph/plugin';
import { COMPONENT, CONTROLLER, HELPERS, templateNameOf } from './vocabulary.js';

const RENDER = /^(render(_to_string)?|partial!)$/;
const FIELD = /_(field|area|select|box|button)$|^(label|select|textarea|checkbox|input|association)$|^collection_/;

/** The code that renders: the folder of its templates, and the variables that all of them get. */
interface Renderer {
  readonly folder: string;
  readonly variables: Expr[];
  /** A template's own name. Its partials see the same controller. */
  readonly template?: string;
}

function candidates(name: string, isPartial: boolean, folder: string): string[] {
  const path = isPartial ? name.replace(/[^/]*$/, '_$&') : name;
  return name.includes('/') ? [path.replace(/^\//, '')] : [`${folder}/${path}`, `application/${path}`];
}

/** `render @stories` and `render story` choose the partial by the record's class, which the name is taken to tell. */
function readRecordRendering(source: FileBuilder, call: Call, { variables }: Renderer): void {
  const written = /^@?(?:\w+\.)*([a-z_]+)$/.exec(call.written.at(0).node?.text ?? '')?.[1];
  const [given] = call.args;
  if (!written || !given) return;
  const name = singular(written);
  const own = x.shape([x.named(name, name === written ? given : x.element(given))]);
  renders(source, { names: [`${plural(name)}/_${name}`], at: call.node, variables: [...variables, own] });
}

function readRendering(source: FileBuilder, call: Call, renderer: Renderer): void {
  const name = call.text('partial', 'template', 'action', 0);
  if (!name) {
    readRecordRendering(source, call, renderer);
    return;
  }
  const isShort = renderer.template !== undefined && call.text(0) !== undefined;
  const collection = call.argument('collection');
  const object = collection ? x.element(collection) : call.argument('object');
  const locals = [
    isShort ? x.shape(call.expr.args.filter(({ op }) => op === 'named')) : call.argument('locals'),
    object && x.shape([x.named(call.text('as') ?? fileNameOf(name), object)]),
  ];
  renders(source, {
    names: candidates(name, isShort || call.text('partial') !== undefined, renderer.folder),
    at: call.node,
    variables: [...renderer.variables, ...locals.filter((one) => one !== undefined)],
  });
}

/** `f.text_field :title`, where `f` is the parameter of a form's block. */
function readField(source: FileBuilder, call: Call): void {
  const builder = call.node.field('receiver')?.text;
  const form = call.enclosing.find(
    ({ node }) => node.field('block')?.field('parameters')?.children[0]?.text === builder,
  );
  const model = form && /form_(for|with)$/.test(form.name) ? form.argument('model', 0) : undefined;
  const { word } = call.written.at(0);
  if (builder && model && word) names(source, model.op === 'tuple' ? (model.args.at(-1) as Expr) : model, word);
}

function readTemplate({ source, calls }: FrameworkFile): void {
  const template = templateNameOf(source.path);
  const variables = [x.shape([x.named(CONTROLLER, templateVariable(template, CONTROLLER))])];
  for (const call of calls) {
    if (RENDER.test(call.name)) readRendering(source, call, { folder: folderOf(template), variables, template });
    else if (FIELD.test(call.name)) readField(source, call);
  }
}

/** A public method of a controller or a mailer renders the template of its name, unless it says otherwise. */
function readController({ source, calls }: FrameworkFile, owner: DeclarationDraft, folder: string): void {
  const self = x.instance(x.declared(owner));
  const variables = [x.shape([x.named(CONTROLLER, self)])];
  for (const from of source.symbols.filter(({ kind, flags }) => kind === 'method' && flags & SymbolFlag.Exported)) {
    const at = { start: from.nameStart, end: from.nameStart };
    renders(source, { names: [`${folder}/${from.name}`], at, from, variables });
  }
  for (const call of calls) {
    if (RENDER.test(call.name)) readRendering(source, call, { folder, variables });
    for (const { text } of call.name === 'helper_method' ? call.written.words : []) {
      source.declare({ scope: HELPERS, name: text, form: 'alias', type: x.member(self, text) });
    }
  }
}

export function extract(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  const [, role, stem = ''] = /(?:^|\/)app\/(\w+)\/(.*?)(?:_controller)?\.rb$/.exec(source.path) ?? [];
  const types = source.declarations.filter(({ form }) => form === 'type');
  const owner = types.find(({ name }) => /(Controller|Mailer|Component)$/.test(name)) ?? types.at(-1);
  if (source.compiled) readTemplate(file);
  else if (role === 'helpers') {
    const isHelper = ({ form, scope }: DeclarationDraft) =>
      form === 'function' && types.some(({ members, symbol }) => members === scope && symbol?.kind === 'module');
    for (const method of source.declarations.filter(isHelper)) source.declare({ ...method, scope: HELPERS });
  } else if (role === 'components' && owner?.symbol) {
    const variables = [x.shape([x.named(COMPONENT, x.instance(x.declared(owner)))])];
    renders(source, { names: [templateNameOf(source.path)], at: owner.symbol, from: owner.symbol, variables });
  } else if (owner) readController(file, owner, stem);
}
