/** One component: its props and events, which are symbols, and what its template can see. */
import {
  camelCase,
  type DeclarationDraft,
  type Expr,
  type FileBuilder,
  propertiesOf,
  propertyOf,
  type Range,
  type SyntaxNode,
  type Word,
  Written,
  x,
} from 'spangraph/framework';
import { EXPOSED, eventsScope, propsScope, slotsScope } from './names.js';

export function declareField(file: FileBuilder, scope: string, key: Word, node: Range, type: Expr): DeclarationDraft {
  const symbol = file.symbol({ name: key.text, kind: 'field', node, nameNode: key });
  return file.declare({
    scope,
    name: key.text.includes('-') ? camelCase(key.text) : key.text,
    form: 'variable',
    symbol,
    type,
  });
}

/** The names in `['a', 'b']`, `{ a: …, b: … }` or the type `{ a: A; (event: 'b'): void }`, each with its span. */
function namesListedIn(list: SyntaxNode | undefined): { key: Word; node: Range }[] {
  const signatures = list?.type === 'function_type' ? [list] : (list?.childrenOfType('call_signature') ?? []);
  const literalsOf = (signature: SyntaxNode) => signature.field('parameters')?.children[0]?.descendants('string') ?? [];
  return [
    ...propertiesOf(list),
    ...(list?.type === 'array' ? new Written(list).words : []).map((key) => ({ key, node: key })),
    ...signatures.flatMap((node) =>
      literalsOf(node).flatMap((literal) => new Written(literal).words.map((key) => ({ key, node }))),
    ),
  ];
}

export class Component {
  readonly props: Expr;
  /** What `this` is, and where the template looks for names. */
  instance: Expr;
  /** The components that it registers, as an object. */
  registered: Expr = x.unknown;

  constructor(
    private readonly file: FileBuilder,
    readonly key: string,
  ) {
    this.props = x.scope(propsScope(key));
    this.instance = this.props;
  }

  /** Props as a value: a list of names, or an object of constructors or options. */
  declareProps(list: SyntaxNode | undefined, value: Expr): void {
    for (const { key, node } of namesListedIn(list)) {
      const options = x.member(value, key.text);
      const hasOptions = propertyOf(propertyOf(list, key.text), 'type');
      const type = x.returnOf(hasOptions ? x.member(options, 'type') : options);
      declareField(this.file, propsScope(this.key), key, node, type);
    }
  }

  /** Props as a type. Those of a named type are symbols already. */
  declareTypedProps(literal: SyntaxNode | undefined, type: Expr): void {
    const scope = propsScope(this.key);
    const parts = literal?.type === 'intersection_type' ? literal.children : [literal];
    for (const { key, node } of parts.flatMap(namesListedIn))
      declareField(this.file, scope, key, node, x.member(type, key.text));
    this.file.declare({ scope, name: '*', form: 'alias', type });
  }

  declareEvents(list: SyntaxNode | undefined, type?: Expr): void {
    const scope = eventsScope(this.key);
    for (const { key, node } of namesListedIn(list)) {
      declareField(this.file, scope, key, node, type ? x.member(type, key.text) : x.unknown);
    }
    if (type) this.file.declare({ scope, name: '*', form: 'alias', type });
  }

  /** What a parent reaches through a `ref` on the component. */
  expose(type: Expr): void {
    this.file.declare({ scope: EXPOSED, name: this.key, form: 'variable', type });
  }

  declareSlot(name: string, fields: readonly Expr[]): void {
    if (fields.length > 0)
      this.file.declare({ scope: slotsScope(this.key), name, form: 'variable', type: x.shape(fields) });
  }

  /** A model is a prop and its event in one. */
  declareModel(name: string, variable: DeclarationDraft): void {
    const type = x.declared(variable);
    this.file.declare({ scope: propsScope(this.key), name: camelCase(name), form: 'alias', type });
    this.file.declare({ scope: eventsScope(this.key), name: `update:${camelCase(name)}`, form: 'alias', type });
  }
}
