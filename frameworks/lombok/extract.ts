/** Members that Lombok writes. A call of one that stands for a field is an edge to that field. */

import {
  type Call,
  type DeclarationDraft,
  type Expr,
  type FileBuilder,
  FrameworkFile,
  Space,
  singular,
  Trait,
  x,
} from 'spangraph/framework';
import { capitalized } from 'spangraph/language';
import { groupBy } from 'spangraph/plugin';

const GENERATES =
  /^(Data|Value|Getter|Setter|With|(Super)?Builder|Delegate|FieldNameConstants|\w+ArgsConstructor|\w*Log\w*|X?Slf4j)$/;

class LombokClass {
  private readonly self: Expr;
  private readonly fields: readonly DeclarationDraft[];

  constructor(
    private readonly file: FrameworkFile,
    private readonly type: DeclarationDraft,
    private readonly members: readonly DeclarationDraft[],
  ) {
    this.self = x.custom('own', [x.declared(type)]);
    this.fields = members.filter(({ form }) => form === 'variable');
  }

  declareMembers(): void {
    const { type, members } = this;
    const annotations = [type, ...members].flatMap(({ symbol }) => this.file.decoratorsOf(symbol));
    // It writes more than is declared here, such as constructors and loggers.
    if (annotations.some(({ name }) => GENERATES.test(name))) type.traits |= Trait.Open;
    if (this.annotation(type, 'UtilityClass')) for (const member of members) member.traits |= Trait.Static;
    for (const field of this.fields) this.declareAccessors(field);
    const builder = annotations.find(({ name }) => name === 'Builder' || name === 'SuperBuilder');
    if (builder) this.declareBuilder(builder);
  }

  /** A field's own annotation, or else its class's. */
  private annotation({ symbol }: DeclarationDraft, ...names: string[]): Call | undefined {
    const all = [symbol, this.type.symbol].flatMap((one) => this.file.decoratorsOf(one));
    return all.find(({ name }) => names.includes(name));
  }

  private method(scope: string, name: string, type: Expr, field?: DeclarationDraft, traits = 0): void {
    const isWritten = (one: DeclarationDraft) =>
      one.scope === scope && one.name === name && one.type.flags === type.flags;
    if (this.members.some((one) => one.form === 'function' && isWritten(one))) return;
    this.file.source.declare({ scope, name, form: 'function', type, traits, symbol: field?.symbol });
  }

  private declareAccessors(field: DeclarationDraft): void {
    const scope = this.type.members;
    const isBoolean = field.type.name === 'boolean';
    const property = capitalized(isBoolean ? field.name.replace(/^is(?=[A-Z])/, '') : field.name);
    const isFluent = this.annotation(field, 'Accessors')?.text('fluent') === 'true';
    const traits = field.traits & Trait.Static;
    // Chained setters give the receiver back, and nothing can be called on the others' result.
    const setter = x.signature([x.parameter(field.name, field.type)], this.self);
    if (this.annotation(field, 'Getter', 'Data', 'Value')) {
      this.method(
        scope,
        isFluent ? field.name : (isBoolean ? 'is' : 'get') + property,
        x.signature([], field.type),
        field,
        traits,
      );
    }
    if (this.annotation(field, 'Setter', 'Data'))
      this.method(scope, isFluent ? field.name : `set${property}`, setter, field, traits);
    if (this.annotation(field, 'With')) this.method(scope, `with${property}`, setter, field);
  }

  private declareBuilder(annotation: Call): void {
    const { source } = this.file;
    const { type } = this;
    const name = annotation.text('builderClassName') ?? `${type.name}Builder`;
    const scope = type.members;
    const builder =
      this.members.find((one) => one.form === 'type' && one.name === name) ??
      source.declare({ scope, name, form: 'type', space: Space.Type, tag: `${type.tag}.${name}` });
    builder.traits |= Trait.Open;
    const [parent] = annotation.name === 'SuperBuilder' ? type.supertypes : [];
    if (parent) builder.supertypes = [x.call(x.member(x.typeOf(parent), 'builder'))];
    const made = x.instance(x.declared(builder));
    this.method(
      scope,
      annotation.text('builderMethodName') ?? 'builder',
      x.signature([], made),
      undefined,
      Trait.Static,
    );
    this.method(scope, 'toBuilder', x.signature([], made));
    this.method(builder.members, annotation.text('buildMethodName') ?? 'build', x.signature([], this.self));

    const prefix = annotation.text('setterPrefix');
    // A parent's setter gives the builder that it is called on.
    const setter = x.signature([x.parameter('value')], x.self(x.declared(builder)));
    for (const field of this.fields.filter(({ traits }) => !(traits & Trait.Static))) {
      const adder = this.annotation(field, 'Singular');
      for (const one of new Set([field.name, adder ? (adder.text(0) ?? singular(field.name)) : field.name])) {
        this.method(builder.members, prefix ? prefix + capitalized(one) : one, setter, field);
      }
    }
  }
}

export function extract(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  const byScope = groupBy(source.declarations, ({ scope }) => scope);
  for (const type of source.declarations.filter(({ form, symbol }) => form === 'type' && symbol)) {
    new LombokClass(file, type, byScope.get(type.members) ?? []).declareMembers();
  }
}
