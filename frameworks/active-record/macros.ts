/** Calls in a class body that define methods, or that name them. */
import {
  type Call,
  type DeclarationDraft,
  type Expr,
  type FileBuilder,
  names,
  ParameterFlag,
  pascalCase,
  plural,
  type Range,
  type SymbolDraft,
  SymbolFlag,
  singular,
  Trait,
  type Word,
  x,
} from 'spangraph/framework';
import { instanceNamed, relationOf, rowOf, Side, TABLE } from './vocabulary.js';

const ANY_ARGUMENTS = [ParameterFlag.Rest, ParameterFlag.NamedRest].map((flags) => x.parameter('', x.unknown, flags));
const ASSOCIATION = /^(belongs_to|has_one|has_many|has_and_belongs_to_many)$/;
const ATTRIBUTES = /^([mc]attr_(accessor|reader|writer)|class_attribute|has_(one|many)_attached|has_rich_text)$/;
/** Macros whose symbols are attributes, associations or methods of an instance. */
const NAMING =
  /^(validates(_\w+_of|_associated|_each)?|accepts_nested_attributes_for|serialize|encrypts|normalizes|attr_readonly|(skip|prepend|append)_\w+_action)$/;
/** Options of any macro that name such members. */
const NAMING_OPTIONS = /^(if|unless|with|through|scope|foreign_key|reject_if|only|except)$/;

export class ClassBody {
  private readonly self: Expr;

  constructor(
    private readonly file: FileBuilder,
    private readonly type: DeclarationDraft,
    private readonly calls: readonly Call[],
  ) {
    this.self = x.self(x.declared(type));
  }

  read(call: Call): void {
    const { name, written } = call;
    const [first, ...others] = written.words;
    if (name === 'table_name' && call.args[0]?.op === 'literal') this.nameTable(call.args[0].name);
    else if (ASSOCIATION.test(name) && first) this.association(call, first);
    else if (name === 'scope' && first) this.scope(this.symbol(first, call, 'method'), first.text);
    else if (name === 'enum') this.enumeration(call);
    else if (name === 'delegate') this.delegation(call);
    else if (name === 'alias_attribute' && first) this.alias(first, others[0]);
    else if (name === 'attribute' && first) this.attribute(first, call, [Side.Instance]);
    else if (/store(_accessor)?$/.test(name)) this.store(call);
    else if (ATTRIBUTES.test(name)) {
      for (const word of written.words) this.attribute(word, call, [Side.Instance, Side.Singleton]);
    } else if (NAMING.test(name)) for (const word of written.words) names(this.file, this.self, word);
    this.readOptions(call);
  }

  private readOptions({ name, written }: Call): void {
    for (const { key, value } of written.entries) {
      // The foreign key of a `has_many` is a column of the other model.
      if (!NAMING_OPTIONS.test(key.text) || (key.text === 'foreign_key' && name !== 'belongs_to')) continue;
      if (/^(only|except)$/.test(key.text) && !name.endsWith('_action')) continue;
      for (const word of value.words) names(this.file, this.self, word);
    }
    if (name !== 'validates') return;
    for (const word of written.at('uniqueness').at('scope').words) names(this.file, this.self, word);
  }

  private nameTable(tag: string): void {
    this.file.declare({ scope: this.type.members, name: TABLE, form: 'variable', tag });
  }

  private symbol(word: Word, call: Call, kind: string, node: Range = call.node): SymbolDraft {
    const signature = this.file.text.slice(call.node.start, call.node.end).split('\n', 1)[0];
    return this.file.symbol({ name: word.text, kind, node, nameNode: word, signature, flags: SymbolFlag.Exported });
  }

  private define(
    symbol: SymbolDraft | undefined,
    name: string,
    returns = x.unknown,
    space: number = Side.Instance,
  ): void {
    const type = x.signature(ANY_ARGUMENTS, x.inferred(returns));
    const traits = space === Side.Singleton ? Trait.Static : 0;
    const scope = this.type.members;
    // A method that the class writes out replaces the one that a macro makes.
    const isWritten = this.file.declarations.some(
      (one) => one.scope === scope && one.name === name && one.space & space,
    );
    if (!isWritten) this.file.declare({ scope, name, form: 'function', space, traits, type, symbol });
  }

  private scope(symbol: SymbolDraft, name: string): void {
    this.define(symbol, name, relationOf(this.self), Side.Singleton);
  }

  private attribute(word: Word, call: Call, sides: readonly number[]): void {
    const symbol = this.symbol(word, call, 'field');
    for (const side of sides)
      for (const suffix of ['', '=', '?']) this.define(symbol, word.text + suffix, x.unknown, side);
  }

  private association(call: Call, word: Word): void {
    const { text: name } = word;
    const { written } = call;
    const isMany = call.name.endsWith('_many');
    const one = isMany ? singular(name) : name;
    const className = written.at('class_name', 'source_type').word;
    const through = written.at('through').word;
    const source = written.at('source').word;
    let row = instanceNamed(className?.text ?? pascalCase(one), this.type.members);
    if (written.at('polymorphic').node) row = x.unknown;
    else if (through && !className) {
      const middle = rowOf(x.member(this.self, through.text));
      const sources = source ? [names(this.file, middle, source)] : [one, name].map((text) => x.member(middle, text));
      row = x.firstKnown([...sources.map(rowOf), source ? x.unknown : row]);
    }
    if (className) this.file.reference('references', x.inferred(x.typeOf(row)), className);
    for (const inverse of written.at('inverse_of').words) names(this.file, row, inverse);

    const symbol = this.symbol(word, call, 'field');
    this.define(symbol, name, isMany ? relationOf(row) : row);
    const makers = isMany ? [] : [`build_${name}`, `create_${name}`, `create_${name}!`, `reload_${name}`];
    for (const maker of makers) this.define(symbol, maker, row);
    for (const other of isMany ? [`${name}=`, `${one}_ids`, `${one}_ids=`] : [`${name}=`]) this.define(symbol, other);
  }

  /** `enum :status, [...]`, or `enum status: [...]` before Rails 7. Each value is a symbol. */
  private enumeration(call: Call): void {
    const { written } = call;
    const [legacy] = written.entries;
    const attribute = written.at(0).word ?? legacy?.key;
    if (!attribute) return;
    const listed = written.at(0).word ? written.at(1) : legacy?.value;
    const values = listed?.node ? listed : written;
    const affix = (name: string) => {
      const option = written.at(name, `_${name}`);
      return option.word?.text ?? (option.node?.type === 'true' ? attribute.text : '');
    };
    names(this.file, this.self, attribute);
    this.define(undefined, plural(attribute.text), x.unknown, Side.Singleton);
    const keys = values.entries
      .map(({ key }) => key)
      .filter(({ text }) => !/^_?(prefix|suffix|default|scopes|validate)$/.test(text));
    for (const word of keys.length > 0 ? keys : values.words) {
      const symbol = this.symbol(word, call, 'enum_member', { start: word.start, end: word.end });
      const name = [affix('prefix'), word.text, affix('suffix')].filter(Boolean).join('_');
      for (const scope of [name, `not_${name}`]) this.scope(symbol, scope);
      for (const method of [`${name}?`, `${name}!`]) this.define(symbol, method);
    }
  }

  /** A call of a delegated method goes to the method that answers it. */
  private delegation({ written }: Call): void {
    const to = written.at('to').word;
    if (!to || !/^@?[a-z_]\w*$/.test(to.text)) return;
    const reader = to.text === 'class' ? x.unknown : names(this.file, this.self, to);
    const target = to.text === 'class' ? x.typeOf(this.self) : to.text.startsWith('@') ? reader : x.call(reader);
    const prefix = written.at('prefix');
    const before = prefix.word?.text ?? (prefix.node?.type === 'true' ? to.text : '');
    for (const word of written.words) {
      names(this.file, target, word);
      this.forward(before ? `${before}_${word.text}` : word.text, x.member(target, word.text));
    }
  }

  private alias(word: Word, original: Word | undefined): void {
    if (original) this.forward(word.text, names(this.file, this.self, original));
  }

  private forward(name: string, target: Expr): void {
    this.file.declare({
      scope: this.type.members,
      name,
      form: 'alias',
      space: Side.Instance,
      type: x.inferred(target),
    });
  }

  /** The keys of a serialized column, which are listed or, in a block, each given a type. */
  private store(call: Call): void {
    const { name, written } = call;
    const keys = name === 'store_accessor' ? written.words.slice(1) : written.at('accessors').words;
    for (const word of keys) this.attribute(word, call, [Side.Instance]);
    for (const inner of this.calls) {
      const { word } = inner.written.at(0);
      if (word && inner.receiver && inner.node.parent?.parent?.parent === call.node)
        this.attribute(word, inner, [Side.Instance]);
    }
  }
}
