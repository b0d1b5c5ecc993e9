/** Declares what a model's methods add to it: relations and accessors as properties, and scopes without their prefix. */
import {
  camelCase,
  type DeclarationDraft,
  type Expr,
  type FrameworkFile,
  pascalCase,
  Space,
  type SyntaxNode,
  snakeCase,
  Written,
  x,
} from 'spangraph/framework';
import { namesAttribute } from './queries.js';
import { BUILT_FOR, eloquent, Member, rowOf } from './vocabulary.js';

const RELATION = /^(has(One|Many)(Through)?|belongsTo(Many)?|morph(One|Many|To|ToMany|edByMany))$/;
const ATTRIBUTE_LISTS =
  /^\$(fillable|guarded|hidden|visible|appends|casts|dates|attributes|with|withCount|touches|primaryKey)$/;

export class ModelReader {
  private readonly self: Expr;

  constructor(
    private readonly file: FrameworkFile,
    private readonly node: SyntaxNode,
    private readonly type: DeclarationDraft,
  ) {
    this.self = x.self(x.declared(type));
  }

  read(): void {
    const body = this.node.field('body');
    for (const node of body?.childrenOfType('method_declaration') ?? []) {
      const method = this.file.declarationAt(node.field('name')?.start ?? -1);
      if (method) this.readMethod(node, method);
    }
    for (const property of body?.descendants('property_element', new Set(['method_declaration'])) ?? []) {
      if (ATTRIBUTE_LISTS.test(property.field('name')?.text ?? ''))
        this.namesAttributes(property.field('default_value'));
    }
    for (const call of this.file.decoratorsOf(this.type.symbol)) {
      if (call.name === 'UseEloquentBuilder' && call.args[0])
        this.usesBuilder(x.instance(call.args[0]), call.args[0].name);
      if (/^(Fillable|Guarded|Hidden|Visible|Appends)$/.test(call.name)) this.namesAttributes(call.written.node);
    }
    this.readBuilder();
  }

  private readMethod(node: SyntaxNode, method: DeclarationDraft): void {
    const { name, symbol } = method;
    const declared = node.field('return_type')?.text.split('\\').at(-1) ?? '';
    const returned = node.field('body')?.childrenOfType('return_statement').at(-1)?.children[0];
    const accessed = /^[gs]et([A-Z]\w*)Attribute$/.exec(name)?.[1];
    const returns = method.type.args[0] ?? x.unknown;
    if (/^scope[A-Z]/.test(name)) this.scope(method, camelCase(name.slice('scope'.length)));
    else if (this.file.decoratorsOf(symbol).some((one) => one.name === 'Scope')) this.scope(method, name);
    else if (accessed) this.accessor(method, accessed, name.startsWith('get') ? returns : x.unknown);
    else if (declared === 'Attribute') this.accessor(method, name, this.gotten(returned));
    else if (name === 'casts') this.namesAttributes(returned);
    else if (name === 'newEloquentBuilder' || name === 'query') {
      const made = returned?.type === 'object_creation_expression' ? returned.children[0]?.text : undefined;
      if ((made ?? declared) !== 'Builder') this.usesBuilder(returns, made ?? declared);
    } else if (returned) this.relation(method, returned, declared);
  }

  private namesAttributes(node: SyntaxNode | undefined): void {
    const list = new Written(node);
    for (const word of [...list.words, ...list.entries.map(({ key }) => key)])
      namesAttribute(this.file.source, this.self, word);
  }

  private property({ symbol }: DeclarationDraft, name: string, type: Expr): void {
    this.file.source.declare({
      scope: this.type.members,
      name: `$${name}`,
      form: 'variable',
      type: x.inferred(type),
      symbol,
    });
  }

  private accessor(method: DeclarationDraft, name: string, type: Expr): void {
    for (const spelling of new Set([snakeCase(name), camelCase(name)])) this.property(method, spelling, type);
  }

  /** What the getter in `Attribute::make(get: fn () => ...)` gives. */
  private gotten(returned: SyntaxNode | undefined): Expr {
    const [first] = returned ? this.file.callsStartingAt(returned.start) : [];
    const getter = first?.name === 'set' ? undefined : first?.argument('get', 0);
    return getter ? x.returnOf(getter) : x.unknown;
  }

  /** Callers leave out the query, which Eloquent passes. */
  private scope(method: DeclarationDraft, name: string): void {
    const { source } = this.file;
    const { type, symbol, scope } = method;
    const query = eloquent('Builder', this.self);
    const signature = x.signature(type.args.slice(2, type.flags + 1), x.inferred(query));
    // A `@method` tag for it would hide it.
    for (const one of source.declarations) if (one.scope === scope && one.name === name && !one.symbol) one.space = 0;
    if (name === method.name) method.type = signature;
    else source.declare({ scope, name, form: 'function', type: signature, symbol });
    source.declare({ scope, name: Member.queryOf(method.name), form: 'variable', type: x.inferred(query) });
  }

  /** `return $this->hasMany(Post::class)`, or a relation that narrows another: `return $this->posts()->where(...)`. */
  private relation(method: DeclarationDraft, returned: SyntaxNode, declared: string): void {
    const chain = this.file.callsStartingAt(returned.start);
    const [first] = chain;
    if (!first || !returned.text.startsWith('$this')) return;
    const isMade = RELATION.test(first.name);
    const kind = isMade ? pascalCase(first.name).replace('MorphedBy', 'MorphTo') : declared;
    if (!RELATION.test(camelCase(kind))) return;
    const target = kind === 'MorphTo' ? x.unknown : (first.argument(0, 'related') ?? x.unknown);
    const row = isMade ? x.instance(target) : rowOf(x.call(x.member(this.self, first.name)));
    const parameters = method.type.args.slice(1, method.type.flags + 1);
    method.type = x.signature(parameters, x.inferred(eloquent(`Relations\\${kind}`, row)));
    const isMany = kind.includes('Many') && !chain.some(({ name }) => name === 'one');
    this.property(method, method.name, isMany ? eloquent('Collection', x.unknown, row) : row);
    // The foreign key is this model's column in a `belongsTo`, and the other's in a `hasMany`.
    const holder = kind === 'BelongsTo' ? this.self : /^Has(One|Many)$/.test(kind) ? row : x.unknown;
    for (const word of isMade ? first.written.at(1, 'foreignKey').words : [])
      namesAttribute(this.file.source, holder, word);
  }

  private usesBuilder(builder: Expr, className: string): void {
    const { source } = this.file;
    source.declare({ scope: this.type.members, name: Member.Builder, form: 'variable', type: builder });
    source.declare({ scope: BUILT_FOR, name: className, form: 'variable', type: x.instance(x.declared(this.type)) });
  }

  /** A builder that does not say what it builds is that of the models that use it. */
  private readBuilder(): void {
    const { type } = this;
    const base = type.supertypes.find((one) => one.args[0]?.op === 'name' && one.args[0].name === 'Builder');
    if (!base || type.typeParameters.length > 0) return;
    const row = x.name(type.name, Space.Value, [x.scope(BUILT_FOR)]);
    type.supertypes = type.supertypes.map((one) =>
      one === base ? x.instance(x.apply(one.args[0] as Expr, [row])) : one,
    );
  }
}
