/** Lowers the code that stands in markup, in the top scope of its file. */
import {
  type Expr,
  type FileBuilder,
  type Snippet,
  Space,
  type SyntaxNode,
  type TemplateOptions,
  type TemplateScope,
  x,
} from 'spangraph/language';
import type { Context } from './context.js';
import { lower } from './expressions.js';
import { lowerHandler } from './jsx.js';
import { readStatements } from './statements.js';
import { lowerType } from './types.js';
import { bindPattern } from './variables.js';

const NAMES = new Set(['identifier', 'shorthand_property_identifier']);

/** What all the blocks of one template share. */
class Template {
  /** Holds the names that no block binds. */
  readonly root: Context;
  private readonly seen = new Set<string>();

  constructor(
    readonly top: Context,
    private readonly parser: (text: string, start: number) => SyntaxNode,
    private readonly options: TemplateOptions,
  ) {
    this.root = top.child();
    this.root.surface = undefined;
    this.root.self = options.self ?? x.unknown;
  }

  /** The statements of a snippet, with some text around it to make them whole. */
  parse({ text, start }: Snippet, before = '', after = ''): readonly SyntaxNode[] {
    const program = this.parser(before + text + after, start - before.length);
    for (const node of program.descendants(NAMES)) this.resolve(node.text);
    return program.children;
  }

  resolve(name: string): void {
    const { top, options } = this;
    if (this.seen.has(name)) return;
    this.seen.add(name);
    const binding = top.values.get(name);
    const outer = binding?.target ?? top.source.name(name, Space.Value, top.outside);
    const target = options.lookup?.(name, outer, binding !== undefined) ?? outer;
    this.root.values.bind(name, {
      target,
      value: options.read?.(target) ?? target,
      specifier: binding?.specifier ?? '',
    });
  }
}

class Block implements TemplateScope {
  constructor(
    private readonly template: Template,
    private readonly context: Context,
  ) {}

  child(): TemplateScope {
    return new Block(this.template, this.context.child());
  }

  name(name: string): Expr {
    this.template.resolve(name);
    const binding = this.context.values.get(name);
    return binding?.target ?? binding?.value ?? x.unknown;
  }

  declares(name: string): boolean {
    return this.template.top.values.get(name) !== undefined;
  }

  bind(name: string, value: Expr): void {
    this.context.values.bind(name, { value });
  }

  bindAll(patterns: Snippet, values: readonly Expr[]): void {
    const [statement] = this.template.parse(patterns, '(', ')=>{}');
    const parameters = statement?.children[0]?.field('parameters')?.children ?? [];
    for (const [position, parameter] of parameters.entries()) {
      const type = parameter.field('type');
      const value = type ? lowerType(type, this.context) : (values[position] ?? x.unknown);
      bindPattern(parameter.field('pattern') ?? parameter, value, this.context);
    }
  }

  lower(expression: Snippet, expected?: Expr): Expr {
    if (!expression.text.trim()) return x.unknown;
    const statements = this.template.parse(expression, '(', '\n)');
    const values = statements.map((statement) => lower(expressionOf(statement), this.context, expected));
    return values.length === 1 ? (values[0] as Expr) : x.unknown;
  }

  run(handler: Snippet, expected?: Expr): void {
    const statements = this.template.parse(handler);
    const [first] = statements;
    const isExpression = first?.type === 'expression_statement' && statements.length === 1;
    if (isExpression) lowerHandler(expressionOf(first), this.context, expected);
    else readStatements(statements, this.context.child());
  }
}

function expressionOf(statement: SyntaxNode): SyntaxNode {
  return (statement.type === 'expression_statement' && statement.children[0]) || statement;
}

/** `top` is the context in which the file's own code was read. */
export async function openTemplate(file: FileBuilder, top: Context, options: TemplateOptions): Promise<TemplateScope> {
  // Markup may hold type assertions even where its script has no types, and in some dialects elements too.
  const template = new Template(top, await file.rangeParser({ name: 'tsx' }), options);
  return new Block(template, template.root.child());
}
