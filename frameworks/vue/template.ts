/** Lowers a template in the scope of its component. */
import {
  camelCase,
  type Expr,
  type FileBuilder,
  groupsOf,
  inside,
  isElement,
  type MarkupAttribute,
  type MarkupElement,
  type MarkupNode,
  partOf,
  pascalCase,
  splitOutside,
  storeHandler,
  type TemplateScope,
  type Word,
  x,
} from 'spangraph/framework';
import type { Component } from './component.js';
import { Op } from './names.js';

/** Its name, and its argument without modifiers. */
const DIRECTIVE = /^(?:v-([\w-]+):?|([:.@#]))(\[[^\]]*\]|[^.]*)/d;
const SHORT_NAMES: Readonly<Record<string, string>> = { ':': 'bind', '.': 'bind', '@': 'on', '#': 'slot' };
const BUILT_IN = /^(if|else|else-if|for|show|html|text|once|memo|pre|cloak|bind|on|model|slot)$/;
const NOT_A_PROP = /^(class|style|key|ref|is|slot|slot-scope)$|^(data|aria)-/;
const LOOP = /^\s*(?:\((.*?)\)|(.*?))\s(?:in|of)\s(.*)$/ds;

interface Directive extends MarkupAttribute {
  /** '' for a plain attribute. */
  readonly kind: string;
  readonly argument: Word;
}

function directiveOf(attribute: MarkupAttribute): Directive {
  const [long, short, argument = attribute.name] = groupsOf(attribute.name, DIRECTIVE);
  const kind = attribute.name.text === 'slot-scope' ? 'slot' : (long?.text ?? SHORT_NAMES[short?.text ?? ''] ?? '');
  return { ...attribute, kind, argument };
}

class TemplateReader {
  constructor(
    private readonly file: FileBuilder,
    private readonly component: Component,
    /** What the script declares under a name, if the template can see that. */
    private readonly declared: (name: string) => Expr | undefined,
  ) {}

  readNodes(nodes: readonly MarkupNode[], scope: TemplateScope, parent = x.unknown): void {
    for (const node of nodes) {
      if (isElement(node)) this.readElement(node, scope, parent);
      else scope.lower(inside(node, 2));
    }
  }

  private componentNamed(tag: Word, scope: TemplateScope): Expr {
    if (tag.text.includes('.')) return x.custom(Op.Component, [scope.lower(tag)]);
    if (!/[A-Z-]/.test(tag.text)) return x.unknown;
    const name = pascalCase(tag.text);
    const spellings = [...new Set([name, camelCase(name), tag.text])];
    const { registered } = this.component;
    const imported = this.declared(name) ?? (tag.text === name ? undefined : this.declared(camelCase(name)));
    const places = imported
      ? [imported]
      : [
          ...(registered === x.unknown ? [] : spellings.map((spelling) => x.member(registered, spelling))),
          x.custom(Op.GlobalComponent, [], name),
        ];
    const component = x.custom(Op.Component, places, name);
    this.file.reference('references', component, tag);
    return component;
  }

  private use(op: string, component: Expr, name: string, at: Word): Expr {
    if (component === x.unknown || !/^[\w$]/.test(name) || NOT_A_PROP.test(name)) return x.unknown;
    const member = x.custom(op, [component], camelCase(name));
    this.file.reference('references', member, at);
    return member;
  }

  /** `ref="input"` fills the script's variable of that name. */
  private useVariable(name: Word): void {
    const variable = this.declared(name.text);
    if (variable) this.file.reference('references', variable, name);
  }

  private readLoop(value: Word, scope: TemplateScope): void {
    const [several, one, collection] = groupsOf(value, LOOP);
    const items = collection ? scope.lower(collection) : x.unknown;
    const patterns = several ?? one;
    if (patterns) scope.bindAll(patterns, [x.firstKnown([x.element(items), x.index(items)])]);
  }

  private readDirective({ kind, name, argument, value }: Directive, component: Expr, scope: TemplateScope): void {
    if (argument.text.startsWith('[')) scope.lower(inside(argument));
    switch (kind) {
      case '':
        this.use(Op.Prop, component, name.text, name);
        if (name.text === 'ref' && value) this.useVariable(value);
        return;
      case 'on': {
        // A typed event is the tuple of its arguments.
        const event = this.use(Op.Event, component, argument.text, argument);
        const payload = x.part(event, 0);
        const handler = scope.child();
        handler.bind('$event', payload);
        const run = (code: Word) => handler.run(code, x.signature([x.parameter('', payload)], x.unknown));
        if (value && argument.text) storeHandler(this.file, event, () => run(value));
        else if (value) scope.lower(value);
        return;
      }
      case 'bind': {
        const prop = this.use(Op.Prop, component, argument.text, argument);
        if (value) this.readBound(value, prop, argument.text ? x.unknown : component, scope);
        else this.file.reference('references', scope.name(camelCase(argument.text)), argument);
        return;
      }
      case 'model':
        this.use(Op.Prop, component, argument.text || 'modelValue', name);
        break;
      case 'for':
      case 'slot':
        return;
      default: {
        const directive = BUILT_IN.test(kind) ? undefined : this.declared(`v${pascalCase(kind)}`);
        if (directive) this.file.reference('references', directive, name);
      }
    }
    if (value) scope.lower(value);
  }

  /** The keys of `v-bind="{ a, b: c }"` are props of `spreadInto`. */
  private readBound(value: Word, prop: Expr, spreadInto: Expr, scope: TemplateScope): void {
    scope.lower(value, prop === x.unknown ? undefined : prop);
    const [fields] = spreadInto === x.unknown ? [] : groupsOf(value, /^\s*\{(.*)\}\s*$/ds);
    for (const field of fields ? splitOutside(fields, ',') : []) {
      const key = partOf(field, 0, field.text.search(/[^\w$]|$/));
      this.use(Op.Prop, spreadInto, key.text, key);
    }
  }

  /** `<slot name="row" :song="song">` */
  private readSlot(directives: readonly Directive[], scope: TemplateScope): void {
    const fields = directives.flatMap((directive) => {
      const { kind, argument, value } = directive;
      const name = camelCase(argument.text);
      if (kind === 'bind' && value && /^[\w$]+$/.test(name)) return [x.named(name, scope.lower(value))];
      this.readDirective(directive, x.unknown, scope);
      return kind === 'bind' && !value ? [x.named(name, scope.name(name))] : [];
    });
    const name = directives.find((one) => one.kind === '' && one.name.text === 'name')?.value?.text;
    if (!fields.some((field) => field.name === 'name')) this.component.declareSlot(name ?? 'default', fields);
  }

  /** `parent` is the component whose tag stands right around the element. */
  private readElement({ name, attributes, children }: MarkupElement, outer: TemplateScope, parent: Expr): void {
    const directives = attributes.map(directiveOf);
    if (directives.some(({ kind }) => kind === 'pre')) return;
    const scope = outer.child();
    for (const { kind, value } of directives) if (kind === 'for' && value) this.readLoop(value, scope);
    const component = this.componentNamed(name, scope);
    if (name.text === 'slot') this.readSlot(directives, scope);
    else for (const directive of directives) this.readDirective(directive, component, scope);
    const filled = name.text === 'template' ? parent : component;
    for (const { kind, name: written, argument, value } of directives) {
      if (kind !== 'slot' || !value) continue;
      const isKnown = filled !== x.unknown && written.text !== 'slot-scope';
      scope.bindAll(value, isKnown ? [x.custom(Op.Slot, [filled], argument.text || 'default')] : []);
    }
    this.readNodes(children, scope, component);
  }
}

/** With `<script setup>`, a template sees all that the script declares. */
export async function readTemplate(
  file: FileBuilder,
  nodes: readonly MarkupNode[],
  component: Component,
  seesScript: boolean,
): Promise<TemplateScope> {
  const unref = x.member(x.module('vue'), 'unref');
  const scope = await file.template({
    self: component.instance,
    lookup: (name, outer, isDeclared) =>
      isDeclared && seesScript ? outer : x.custom(Op.Name, [component.instance, isDeclared ? x.unknown : outer], name),
    read: (target) => (target.op === Op.Name ? target : x.call(unref, [target])),
  });
  const declared = (name: string) => (seesScript && scope.declares(name) ? scope.name(name) : undefined);
  new TemplateReader(file, component, declared).readNodes(nodes, scope);
  return scope;
}
