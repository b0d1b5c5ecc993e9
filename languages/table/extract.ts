/** The one extractor of all the table's languages. */
import { CALLABLE_KINDS, type Expr, type FileBuilder, SymbolFlag, type SyntaxNode, x } from 'spangraph/language';
import { cached } from 'spangraph/plugin';
import type { CallRule, DefinitionRule } from './row.js';
import { type Match, plainText, type QualifiedName, type Rules } from './rules.js';
import { type Definition, Scope, TYPE_KINDS } from './scopes.js';
import { extentOf } from './spans.js';

const TEST_NAME = /^test|_test_?$/;
const VALUE_KINDS: ReadonlySet<string> = new Set(['variable', 'constant']);
const BINDS_LOCALS = /(^|_)(parameters?|formals?|patterns?)$/;
const CALLED_NAME = /^[^\s()[\]{}"'`,;]+$/;
/** Only the end of a long chain of calls is read. */
const MAX_CALLEE = 200;
const MAX_SPECIFIER = 300;

interface CallSite extends QualifiedName {
  readonly scope: Scope;
  readonly callee: SyntaxNode;
  readonly arity: number | undefined;
}

function isWord({ children, fieldName, type }: SyntaxNode): boolean {
  return children.length === 0 && fieldName !== 'type' && !type.includes('type');
}

class Extraction {
  private readonly sites: CallSite[] = [];
  private readonly callees = new Map<Definition, Expr>();
  private readonly twinCounts = new Map<string, number>();
  private readonly lastIn = new Map<Scope, Definition>();
  private readonly bindingTypes = new Map<string, boolean>();
  /** Heads of definitions look like calls in some grammars; these are where their names stand. */
  private readonly definedAt = new Set<number>();

  constructor(
    private readonly file: FileBuilder,
    private readonly rules: Rules,
  ) {}

  visit(node: SyntaxNode, outer: Scope): void {
    const { rules } = this;
    let scope = outer;
    const imported = rules.match(rules.imports, node);
    const defined = imported ? undefined : rules.match(rules.definitions, node);
    const called = imported || defined ? undefined : rules.match(rules.calls, node);
    if (imported) for (const name of imported.names) this.addImport(name);
    if (defined?.rule.isList)
      for (const name of defined.names) this.addDefinition(node, { ...defined, names: [name] }, outer);
    else if (defined) scope = this.addDefinition(node, defined, outer);
    if (rules.match(rules.skip, node)) return;
    if (called) this.addCall(node, called, scope);
    if (rules.row.calls) this.bindLocals(node, scope);

    // What a definition takes in beyond its node is inside it too.
    for (const child of node.children) {
      const last = this.lastIn.get(scope);
      const isTakenIn = last && last.symbol.nameStart < child.start && child.end <= last.symbol.end;
      this.visit(child, isTakenIn ? last.inner : scope);
    }
  }

  /** A call has an edge if its name means one definition of this file. Any other is kept as a possible site. */
  linkCalls(): void {
    for (const site of this.sites) {
      let found = site.scope.find(site);
      if (site.arity !== undefined) found = found.filter(({ arity }) => (arity ?? site.arity) === site.arity);
      const callee = found.length === 1 ? this.callees.get(found[0] as Definition) : undefined;
      const at = { start: site.callee.end - 1, end: site.callee.end };
      this.file.call(x.call(callee ?? x.member(x.unknown, site.name)), at);
    }
  }

  private addImport(name: SyntaxNode): void {
    const specifier = plainText(name);
    if (specifier && specifier.length <= MAX_SPECIFIER) this.file.imports(specifier, name);
  }

  private addCall(node: SyntaxNode, { rule, names }: Match<CallRule>, scope: Scope): void {
    const { rules } = this;
    const callee = names[0] as SyntaxNode;
    if (this.definedAt.has(callee.start)) return;
    const { name, qualifier } = rules.split(this.tailOf(callee));
    if (!CALLED_NAME.test(name)) return;
    const [receiver] = rules.follow(rule.receiver, node);
    const arity = rule.arguments ? rules.follow(rule.arguments, node).length : undefined;
    this.sites.push({ name, qualifier: receiver ? this.tailOf(receiver) : qualifier, scope, callee, arity });
  }

  private tailOf({ start, end }: SyntaxNode): string {
    return this.file.text.slice(Math.max(start, end - MAX_CALLEE), end);
  }

  private bindLocals(node: SyntaxNode, scope: Scope): void {
    const { rules } = this;
    const bindsByName = cached(this.bindingTypes, node.type, () => BINDS_LOCALS.test(node.type));
    const names =
      rules.match(rules.locals, node)?.names ?? (bindsByName ? [node, ...node.children].filter(isWord) : []);
    for (const name of names) if (!this.definedAt.has(name.start)) scope.locals.add(rules.fold(this.tailOf(name)));
  }

  private kindOf(rule: DefinitionRule, { qualifier, name }: QualifiedName, scope: Scope): string {
    const isMember = TYPE_KINDS.has(scope.kind);
    if (rule.kind === 'variable' && isMember) return 'field';
    if (rule.kind !== 'function') return rule.kind;
    if (this.file.isTest && TEST_NAME.test(name)) return 'test';
    return isMember || qualifier ? 'method' : 'function';
  }

  private addDefinition(node: SyntaxNode, { rule, names }: Match<DefinitionRule>, scope: Scope): Scope {
    const { file, rules } = this;
    const nameNode = names[0] as SyntaxNode;
    const text = rule.join ? names.map(plainText).join(rule.join) : plainText(nameNode);
    if (!text) return scope;
    this.definedAt.add(nameNode.start);
    if (VALUE_KINDS.has(rule.kind) && (scope.isCallable || VALUE_KINDS.has(scope.kind))) {
      scope.locals.add(rules.fold(text));
      return scope;
    }
    const qualified = rule.kind === 'function' ? rules.split(text) : { qualifier: '', name: text };
    const { qualifier: owner, name } = qualified;
    const kind = this.kindOf(rule, qualified, scope);
    const arity = rule.parameters ? rules.follow(rule.parameters, node).length : undefined;
    const { span, signature, doc } = extentOf(node, nameNode, rule, rules);

    const last = this.lastIn.get(scope);
    if (rules.row.hasClauses && last?.symbol.name === name && last.symbol.kind === kind && last.arity === arity) {
      last.symbol.end = span.end;
      return last.inner;
    }
    const overload = arity === undefined ? '' : `/${arity}`;
    const symbol = file.symbol({ name, kind, node: span, nameNode, signature, doc, owner, overload });
    if (!scope.isCallable && !rules.privateSignature.test(symbol.signature)) symbol.flags |= SymbolFlag.Exported;
    if (name === 'main' && CALLABLE_KINDS.has(kind)) symbol.flags |= SymbolFlag.Entry;
    const definition = scope.add(symbol, arity);
    this.lastIn.set(scope, definition);
    this.declare(definition);
    return definition.inner;
  }

  /** Each namesake gets a scope of its own, since `linkCalls` has already chosen among them. */
  private declare(definition: Definition): void {
    const { symbol } = definition;
    const count = this.twinCounts.get(symbol.name) ?? 0;
    this.twinCounts.set(symbol.name, count + 1);
    const form = CALLABLE_KINDS.has(symbol.kind) ? 'function' : 'variable';
    const declaration = this.file.declare({ scope: `${this.file.path}#${count}`, name: symbol.name, form, symbol });
    // A row only approximates its language's scoping.
    this.callees.set(definition, x.inferred(x.declared(declaration)));
  }
}

export function extractTree(file: FileBuilder, root: SyntaxNode, rules: Rules): void {
  const extraction = new Extraction(file, rules);
  extraction.visit(root, new Scope(rules));
  extraction.linkCalls();
}
