/**
 * A language keeps the declared type of `r: Router = Router()` and drops the value, which is all that calls need.
 * Routes need the value, so this reads it from the syntax, by a small table for each language.
 */

import { type Expr, x } from '../../core/facts/expr.js';
import type { SyntaxNode } from '../../core/syntax/tree.js';
import { cached, groupBy } from '../../core/util/collections.js';
import type { FrameworkFile } from './file.js';
import { holds, type Statement } from './http.js';

export interface ValueSyntax {
  readonly functions: readonly string[];
  /** The field of a function that holds its result type. */
  readonly result: string;
  readonly returns: string;
  /** The last expression of a body is its result. */
  readonly returnsTail?: boolean;
  /** Nodes that give a name a value, with the fields of both. */
  readonly bindings: Readonly<Record<string, readonly [string, string]>>;
  /** The node of `a.b`, with the fields of both. */
  readonly member: readonly [string, string, string];
  /** Nodes that stand for their first child. */
  readonly wrappers: readonly string[];
  /** A value, and others that it stands for as well. */
  alsoHeld?(value: Expr): Expr[];
  /** Reads what only this language has. */
  read?(node: SyntaxNode, values: Values): Expr | undefined;
}

/** Only names and types like these are worth a hint; every hint costs the link pass a file to read. */
const ROUTER_WORDS =
  /rout|app\b|application|api|engine|mux|group|echo|express|hono|koa|flask|quart|sanic|blueprint|scope|axios|http\.Handler|httpx/i;
const ERASED = new Set(['instance', 'range', 'builtin', 'unknown']);
const MAX_DEPTH = 12;

function isErased(expr: Expr): boolean {
  return expr.op === 'member' ? isErased(expr.args[0] as Expr) : ERASED.has(expr.op);
}

export class Values {
  private readonly bindings = new Map<SyntaxNode, Map<string | undefined, SyntaxNode[]>>();
  private named: Map<number, Expr> | undefined;
  private depth = 0;

  constructor(
    readonly file: FrameworkFile,
    private readonly syntax: ValueSyntax,
  ) {}

  /** The expression of any piece of syntax. */
  of(node: SyntaxNode | undefined): Expr | undefined {
    if (!node || this.depth > MAX_DEPTH) return undefined;
    this.depth++;
    const expr = this.syntax.read?.(node, this) ?? this.read(node);
    this.depth--;
    return expr;
  }

  /** What the language recorded for a name that ends where this node does. */
  referenceAt(node: SyntaxNode): Expr | undefined {
    const { references } = this.file.source;
    this.named ??= new Map(references.filter((one) => one.relation !== 'calls').map(({ at, expr }) => [at.end, expr]));
    return this.named.get(node.end);
  }

  /** Hints for the typed functions, variables and fields that may hold a router. */
  *hints(): Generator<Statement> {
    const { file, syntax } = this;
    const types = new Set([...syntax.functions, ...Object.keys(syntax.bindings)]);
    for (const node of file.source.root?.descendants(types) ?? []) {
      const [left, right] = this.sidesOf(node);
      const result = node.field(syntax.result);
      const isFunction = syntax.functions.includes(node.type);
      const words = isFunction ? result?.text : `${left?.text} ${node.field('type')?.text} ${right?.text.slice(0, 30)}`;
      const name = isFunction ? (node.field('name') ?? node.parent?.field('name')) : left;
      if (!name || !ROUTER_WORDS.test(words ?? '')) continue;
      const declaration = file.declarationAt(name.start);
      const target = declaration
        ? x.declared(declaration)
        : name.type === 'identifier'
          ? this.referenceAt(name)
          : this.of(name);
      for (const written of isFunction ? this.resultsOf(node) : [right]) {
        const value = target && this.of(written);
        if (!target || !value) continue;
        for (const one of syntax.alsoHeld?.(value) ?? [value]) yield holds({ at: node, target, value: one });
      }
    }
  }

  private read(node: SyntaxNode): Expr | undefined {
    const { member, wrappers } = this.syntax;
    const call = this.file.callAt(node);
    if (call) return call.expr;
    if (wrappers.includes(node.type)) return this.of(node.children.find(({ type }) => type !== 'mutable_specifier'));
    if (node.type.includes('string')) return x.literal(node.text.replace(/^\w*["'`]+|["'`]+$/g, ''));
    if (node.type === member[0]) {
      const known = this.referenceAt(node);
      const object = known && !isErased(known) ? undefined : this.of(node.field(member[1]));
      return object ? x.member(object, node.field(member[2])?.text ?? '') : known;
    }
    return node.type === 'identifier' ? (this.local(node) ?? this.referenceAt(node)) : undefined;
  }

  private local(name: SyntaxNode): Expr | undefined {
    const { functions, bindings } = this.syntax;
    for (let owner = name.closest(...functions); owner; owner = owner.closest(...functions)) {
      const scope = owner;
      const all = cached(this.bindings, scope, () =>
        groupBy(
          scope.descendants(new Set(Object.keys(bindings)), new Set(functions)),
          (one) => this.sidesOf(one)[0]?.text,
        ),
      );
      const binding = all.get(name.text)?.findLast((one) => one.end <= name.start && this.sidesOf(one)[1]);
      if (binding) return this.of(this.sidesOf(binding)[1]);
      const declaration = this.file.declarationAt(scope.field('name')?.start ?? -1);
      const parameters = declaration?.type.args.slice(1, declaration.type.flags + 1) ?? [];
      const position = parameters.findIndex((parameter) => parameter.name === name.text);
      const type = parameters[position]?.args[0];
      if (declaration && type) return x.argument(declaration, position, name.text, type);
      // A lambda's parameter is known by the very expression that its language gave it.
      if (scope.field('parameters')?.text.split(/\W+/).includes(name.text)) return undefined;
    }
    return undefined;
  }

  private sidesOf(binding: SyntaxNode): (SyntaxNode | undefined)[] {
    const unwrap = (node: SyntaxNode | undefined) => (node?.type === 'expression_list' ? node.children[0] : node);
    return (this.syntax.bindings[binding.type] ?? []).map((field) => unwrap(binding.field(field)));
  }

  private resultsOf(owner: SyntaxNode): (SyntaxNode | undefined)[] {
    const { returns, returnsTail, functions } = this.syntax;
    const body = owner.field('body');
    const results = body?.descendants(returns, new Set(functions)).map(({ children }) => children[0]) ?? [];
    return [...results, returnsTail ? body?.children.at(-1) : body];
  }
}

const readers = new WeakMap<FrameworkFile, Values>();

/** From now on, the file's calls give values for their arguments and receivers where they gave only types. */
export function valuesOf(file: FrameworkFile, syntax: ValueSyntax): Values {
  const values = readers.get(file) ?? new Values(file, syntax);
  readers.set(file, values);
  file.refine = (expr, { node }, position) => {
    if (!isErased(expr)) return expr;
    const isReceiver = position === 'receiver';
    const written = isReceiver
      ? node.field('function')?.field(syntax.member[1])
      : node.field('arguments')?.children[position];
    return values.of(written) ?? expr;
  };
  return values;
}

/** Starts a framework's reading of a file. Only a file that imports the framework can declare its types. */
export function* typedValues(
  file: FrameworkFile,
  syntax: ValueSyntax,
  packages: readonly string[],
): Generator<Statement> {
  const values = valuesOf(file, syntax);
  if (file.imports(packages)) yield* values.hints();
}
