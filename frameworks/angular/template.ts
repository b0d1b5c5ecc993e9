/** Lowers a template, inline or in a file of its own, in the scope of its component. */
import {
  DOUBLE_BRACES,
  type Expr,
  type FileBuilder,
  groupsOf,
  type Islands,
  indexOutside,
  inside,
  isElement,
  type MarkupAttribute,
  type MarkupElement,
  type MarkupNode,
  parseMarkup,
  splitOutside,
  storeHandler,
  type TemplateScope,
  type Word,
  wholeOf,
  x,
} from 'spangraph/framework';
import { emitted, lowerExpression } from './expressions.js';
import { Binding, Op } from './names.js';

const BLOCK = /@(?:(let)\s|(?:else\s+)?\w+\s*([({]))/y;
const BOUND = /^(?:\[\(?(.+?)\)?\]|\((.+)\))$/d;
/** Attributes that are never an input, and never in a selector. */
const PLAIN = /^(class|style|i18n)$|^(class|style|attr)\.|^(i18n|aria|data|let)-|^[#*]/;
const BUILT_IN = /^\$(any|event|index|count|first|last|even|odd)$/;
const LOOP = /^(?:let\s+)?([\w$]+)\s+of\s(.+)$/ds;
const ALIASED = /^(.+)\sas\s+([\w$]+)$/ds;
const KEYED = /^([\w$]+)(?:\s*:|\s)(.+)$/ds;

/** Interpolations, the heads of blocks, and the single braces that end blocks or make up ICU messages. */
const ISLANDS: Islands = {
  opening: /[{}]|@(?:let|if|else|for|empty|switch|case|default|defer|placeholder|loading|error)\b/,
  end(text, start) {
    if (text[start] !== '@') {
      const isInterpolation = text.startsWith('{{', start) && text[start + 2] !== '{';
      return isInterpolation ? DOUBLE_BRACES.end(text, start) : start + 1;
    }
    BLOCK.lastIndex = start;
    const [head, declares] = BLOCK.exec(text) ?? [];
    return head ? Math.min(indexOutside(text, declares ? ';' : '{', start) + 1, text.length) : undefined;
  },
};

function bareName({ name }: MarkupAttribute): Word {
  return groupsOf(name, BOUND).find(Boolean) ?? name;
}

function directivesOf({ name, attributes }: MarkupElement): Expr {
  const names = attributes.map((attribute) => bareName(attribute).text).filter((text) => !PLAIN.test(text));
  const mayHaveAny = names.length > 0 || name.text.includes('-');
  return mayHaveAny ? x.custom(Op.Directives, [], [name.text, ...names].join(' ')) : x.unknown;
}

/** `#name` stands for the element's component, anywhere in the template. */
function bindReferences(nodes: readonly MarkupNode[], scope: TemplateScope): void {
  for (const element of nodes.filter(isElement)) {
    const own = element.name.text.includes('-') ? x.custom(Op.Directives, [], element.name.text) : x.unknown;
    for (const { name, value } of element.attributes) {
      if (name.text.startsWith('#')) scope.bind(name.text.slice(1), value ? x.unknown : own);
    }
    bindReferences(element.children, scope);
  }
}

class TemplateReader {
  constructor(private readonly file: FileBuilder) {}

  readNodes(nodes: readonly MarkupNode[], outer: TemplateScope): void {
    const open = [outer.child()];
    for (const node of nodes) {
      const scope = open.at(-1) as TemplateScope;
      if (isElement(node)) this.readElement(node, scope);
      else if (node.text.startsWith('{{')) this.lower(inside(node, 2), scope);
      else if (node.text.startsWith('@let')) this.readLet(node, scope);
      else if (node.text !== '}') open.push(this.openBlock(node, scope.child()));
      else if (open.length > 1) open.pop();
    }
  }

  private lower(code: Word | undefined, scope: TemplateScope): Expr {
    return code ? lowerExpression(this.file, scope, code) : x.unknown;
  }

  private readLet(island: Word, scope: TemplateScope): void {
    const [name, value] = groupsOf(island, /^@let\s+([\w$]+)\s*=(.*);$/ds);
    if (name) scope.bind(name.text, this.lower(value, scope));
  }

  /** `@if (a; as b) {`, `@for (a of b; track a.id; let i = $index) {`, `@case (a) {`, `@defer (when a) {` */
  private openBlock(head: Word, scope: TemplateScope): TemplateScope {
    const [keyword, parameters] = groupsOf(head, /^@(?:else\s+)?(if|for|switch|case|defer)\s*\((.*)\)\s*\{$/ds);
    if (!parameters) return scope;
    const clauses = splitOutside(parameters, ';');
    const value = keyword?.text === 'defer' ? x.unknown : this.readSubject(clauses[0], scope);
    for (const clause of clauses) {
      const [code, alias] = groupsOf(clause, /^(?:(?:track|(?:\w+\s+)?when)\s(.+)|as\s+([\w$]+))$/ds);
      this.lower(code, scope);
      if (alias) scope.bind(alias.text, value);
      if (clause.text.startsWith('let ')) this.bindLocals(clause, scope);
    }
    return scope;
  }

  /** `let i = $index, last = $last`, or `let row`: the directive alone knows what they hold. */
  private bindLocals(clause: Word, scope: TemplateScope): void {
    for (const [, name = ''] of clause.text.matchAll(/(?:let\s|,)\s*(?!let\s)([\w$]+)/g)) scope.bind(name, x.unknown);
  }

  /** `item of items`, `user as current`, or just an expression. */
  private readSubject(clause: Word, scope: TemplateScope): Expr {
    const [item, collection] = groupsOf(clause, LOOP);
    const [code = collection ?? clause, alias] = groupsOf(collection ?? clause, ALIASED);
    const value = this.lower(code, scope);
    if (alias) scope.bind(alias.text, value);
    if (item) scope.bind(item.text, x.element(value));
    return value;
  }

  /** `*name="subject; key: value; index as i"` is short for a template with the inputs `name` and `nameKey`. */
  private readStructural({ name, value }: MarkupAttribute, scope: TemplateScope): void {
    const prefix = name.text.slice(1);
    const directives = x.custom(Op.Directives, [], `ng-template ${prefix}`);
    this.file.reference('references', directives, name);
    this.useBinding(directives, Binding.Attribute, prefix, name);
    for (const [position, clause] of (value ? splitOutside(value, ';') : []).entries()) {
      const [exported] = groupsOf(clause, /^[\w$]+\s+as\s+([\w$]+)$/d);
      const [key, code] = groupsOf(clause, KEYED);
      if (clause.text.startsWith('let ') && !LOOP.test(clause.text)) this.bindLocals(clause, scope);
      else if (position === 0) this.readSubject(clause, scope);
      else if (exported) scope.bind(exported.text, x.unknown);
      else if (key && code) {
        this.useBinding(directives, Binding.Attribute, prefix + key.text.replace(/^./, (it) => it.toUpperCase()), key);
        this.readSubject(code, scope);
      }
    }
  }

  private useBinding(directives: Expr, kind: number, name: string, at: Word): Expr {
    if (directives === x.unknown || PLAIN.test(name)) return x.unknown;
    const binding = x.custom(Op.Binding, [directives], name, kind);
    this.file.reference('references', binding, at);
    return binding;
  }

  private readAttribute({ name, value, islands }: MarkupAttribute, directives: Expr, scope: TemplateScope): void {
    const [input, output] = groupsOf(name, BOUND);
    if (output) {
      const handler = scope.child();
      const binding = this.useBinding(directives, Binding.Output, output.text, output);
      handler.bind('$event', emitted(binding));
      if (value) storeHandler(this.file, binding, () => handler.run(value));
    } else if (input) {
      this.useBinding(directives, Binding.Input, input.text, input);
      this.lower(value, scope);
    } else {
      this.useBinding(directives, Binding.Attribute, name.text, name);
      for (const island of islands) if (island.text.startsWith('{{')) this.lower(inside(island, 2), scope);
    }
  }

  private readElement(element: MarkupElement, outer: TemplateScope): void {
    const scope = outer.child();
    const directives = directivesOf(element);
    this.file.reference('references', directives, element.name);
    for (const attribute of element.attributes) {
      const { text } = attribute.name;
      if (text.startsWith('*')) this.readStructural(attribute, scope);
      if (text.startsWith('let-')) scope.bind(text.slice('let-'.length), x.unknown);
    }
    for (const attribute of element.attributes) this.readAttribute(attribute, directives, scope);
    this.readNodes(element.children, scope);
  }
}

/** A template sees the members of its component, and nothing of the file that it stands in. */
export function openTemplate(file: FileBuilder, host: Expr): Promise<TemplateScope> {
  return file.template({ self: host, lookup: (name) => (BUILT_IN.test(name) ? x.unknown : x.member(host, name)) });
}

export async function readTemplate(file: FileBuilder, source: Word, host: Expr): Promise<void> {
  const nodes = await parseMarkup(source, ISLANDS);
  const scope = await openTemplate(file, host);
  bindReferences(nodes, scope);
  new TemplateReader(file).readNodes(nodes, scope);
}

export async function extractTemplateFile(file: FileBuilder): Promise<void> {
  const { text } = file;
  await file.extractAs('typescript', '');
  file.setText(text);
  await readTemplate(file, wholeOf(text), x.custom(Op.Host, []));
}
