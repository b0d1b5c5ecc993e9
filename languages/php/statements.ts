/** Walks statements, following what each variable holds through branches and loops. */
import { type Outcome, type SyntaxNode, x } from 'spangraph/language';
import { walkClass, walkConstants } from './classes.js';
import { lowerAssertion, lowerCondition } from './conditions.js';
import type { Context } from './context.js';
import { assign, lower } from './expressions.js';
import { walkFunction } from './functions.js';
import { lastSegment, NameSpace, OWN_NAMESPACES } from './names.js';
import { DocComment } from './phpdoc.js';
import { lowerType } from './types.js';

const BLOCKS = new Set([
  'program',
  'compound_statement',
  'colon_block',
  'else_clause',
  'finally_clause',
  'case_statement',
  'default_statement',
  'ERROR',
]);
const CLASSES = new Set(['class_declaration', 'interface_declaration', 'trait_declaration', 'enum_declaration']);

export function walk(context: Context, node: SyntaxNode | undefined): void {
  if (!node) return;
  if (BLOCKS.has(node.type)) for (const child of node.children) walk(context, child);
  else if (CLASSES.has(node.type)) walkClass(context, node);
  else if (!node.previous?.isComment || node.type === 'function_definition') walkStatement(context, node);
  else {
    // `@var` describes a variable that the statement uses, or one that it assigns.
    const hints = new DocComment(context, node).typed('var');
    const assigned = node.children[0]?.field('left')?.text ?? '';
    for (const { variable, type } of hints) if (variable && variable !== assigned) context.flow.assign(variable, type);
    walkStatement(context, node);
    for (const { variable, type } of hints)
      if (assigned && (variable || assigned) === assigned) context.flow.assign(assigned, type);
  }
}

function walkStatement(context: Context, node: SyntaxNode): void {
  const { flow } = context;
  const [first] = node.children;
  switch (node.type) {
    case 'namespace_definition': {
      const name = node.field('name')?.text ?? '';
      context.names.enter(name);
      if (!context.file.isPrelude) context.file.declare({ scope: OWN_NAMESPACES, name, form: 'variable' });
      walk(context, node.field('body'));
      break;
    }
    case 'namespace_use_declaration':
      walkUse(context, node);
      break;
    case 'function_definition':
      walkFunction(context, node);
      break;
    case 'const_declaration':
      walkConstants(context, node, context.names.scope);
      break;
    case 'expression_statement':
      lowerAssertion(context, first);
      if (first?.type === 'throw_expression') flow.stop();
      break;
    case 'return_statement':
      context.returns.push(first ? lower(context, first) : x.nothing);
      flow.stop();
      break;
    case 'break_statement':
    case 'continue_statement':
      flow.leaveLoop();
      break;
    case 'if_statement':
      walkIf(context, node);
      break;
    case 'foreach_statement':
      walkForeach(context, node);
      break;
    case 'while_statement':
    case 'for_statement':
    case 'do_statement':
      flow.loop(() => {
        for (const part of node.children) {
          if (part.fieldName === 'condition') lowerCondition(context, part).assume(true);
          else walk(context, part);
        }
      });
      break;
    case 'switch_statement':
      lower(context, node.field('condition'));
      flow.loop(() => {
        for (const branch of node.field('body')?.children ?? []) flow.maybe(() => walk(context, branch));
      });
      break;
    case 'try_statement':
      walkTry(context, node);
      break;
    case 'declare_statement':
    case 'named_label_statement':
    case 'goto_statement':
      break;
    default:
      lower(context, node);
  }
}

function walkUse({ names, file }: Context, node: SyntaxNode): void {
  const group = node.field('body');
  const prefix = group ? `${node.child('namespace_name')?.text}\\` : '';
  for (const clause of (group ?? node).childrenOfType('namespace_use_clause')) {
    const qualified = (prefix + (clause.children[0]?.text ?? '')).replace(/^\\/, '');
    const keyword = (clause.field('type') ?? node.field('type'))?.type;
    const space = keyword === 'function' ? NameSpace.Function : keyword ? NameSpace.Constant : NameSpace.Class;
    file.imports(qualified, clause, names.use(space, clause.field('alias')?.text ?? lastSegment(qualified), qualified));
  }
}

function walkIf(context: Context, node: SyntaxNode): void {
  const { flow } = context;
  const outcomes: Outcome[] = [];
  // Each test runs where those before it failed, and what is left is the way past them all.
  const rest = flow.branch(() => {
    for (const clause of [node, ...node.fields('alternative')]) {
      if (clause.type === 'else_clause') {
        walk(context, clause);
        break;
      }
      const condition = lowerCondition(context, clause.field('condition'));
      const walkTaken = () => {
        condition.assume(true);
        walk(context, clause.field('body'));
      };
      outcomes.push(flow.branch(walkTaken));
      condition.assume(false);
    }
  });
  flow.join([...outcomes, rest]);
}

function walkForeach(context: Context, node: SyntaxNode): void {
  const [collection, target, ...body] = node.children;
  const element = x.element(lower(context, collection));
  const [key, value] = target?.type === 'pair' ? target.children : [undefined, target];
  const hint = new DocComment(context, node).typed('var').find(({ variable }) => variable === value?.text);
  context.flow.loop(() => {
    assign(context, key, x.unknown);
    assign(context, value, hint?.type ?? element);
    for (const statement of body) walk(context, statement);
  });
}

function walkTry(context: Context, node: SyntaxNode): void {
  const { flow } = context;
  const outcomes = [node, ...node.childrenOfType('catch_clause')].map((clause) =>
    flow.branch(() => {
      assign(context, clause.field('name'), lowerType(context, clause.field('type')));
      walk(context, clause.field('body'));
    }),
  );
  flow.join(outcomes);
  walk(context, node.child('finally_clause'));
}
