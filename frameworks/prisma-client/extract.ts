/** The fields that the keys of a client call's arguments name. */
import { type Expr, type FileBuilder, FrameworkFile, names, type SyntaxNode, Written, x } from 'spangraph/framework';
import { ROW } from './vocabulary.js';

const OPERATION = /^(find(Unique|First|Many)|create|update|upsert|delete|count|aggregate|groupBy)/;
/** Keys that are no fields, and whose values speak of the same model. */
const STRUCTURE = new Set(
  `where data select include omit orderBy cursor having AND OR NOT some every none is isNot create createMany update
  updateMany upsert connect connectOrCreate disconnect delete deleteMany set _count _sum _avg _min _max`.split(/\s+/),
);
const PASS_THROUGH = /^(ternary_expression|binary_expression|spread_element|arrow_function|call_expression|arguments)$/;

function rowOf(value: Expr): Expr {
  return x.custom(ROW, [value]);
}

/** Goes through conditionals, spreads and `map` callbacks, as parts of an argument are often built in place. */
function namesTree(file: FileBuilder, row: Expr, tree: Written): void {
  const { node } = tree;
  const inner = node && PASS_THROUGH.test(node.type) ? node.children : (node?.childrenOfType('spread_element') ?? []);
  for (const part of [...tree.items, ...inner.map((one) => new Written(one))]) namesTree(file, row, part);
  for (const { key, value } of tree.entries) {
    if (key.text === 'distinct' || key.text === 'by') for (const word of value.words) names(file, row, word);
    const member = names(file, row, key);
    // A compound key such as `userId_tagId` holds fields of the same model.
    namesTree(
      file,
      STRUCTURE.has(key.text) || /[a-z]_[a-z]/.test(key.text) ? x.firstKnown([rowOf(member), row]) : rowOf(member),
      value,
    );
  }
}

/** `const where: Prisma.UserWhereInput = ...`, and what its function assigns to it later. */
function readTypedVariable(file: FileBuilder, variable: SyntaxNode): void {
  const name = /Prisma\.(\w+(?:Input|Args|Select|Include))\b/.exec(variable.field('type')?.text ?? '')?.[1];
  if (!name) return;
  const row = rowOf(x.member(x.member(x.module('@prisma/client'), 'Prisma'), name));
  const isAssigned = (node: SyntaxNode) => node.field('left')?.text === variable.field('name')?.text;
  const assignments =
    variable.closest('statement_block')?.descendants('assignment_expression').filter(isAssigned) ?? [];
  for (const value of [variable.field('value'), ...assignments.map((node) => node.field('right'))]) {
    namesTree(file, row, new Written(value));
  }
}

export function extract(source: FileBuilder): void {
  for (const { name, receiver, expr, written } of FrameworkFile.of(source).calls) {
    for (const [position, argument] of written.items.entries()) {
      if (argument.node?.type !== 'object') continue;
      // A function of the project may take the client's argument types, and pass them on.
      const delegate = receiver && OPERATION.test(name) ? [rowOf(receiver)] : [];
      const isQuery = delegate.length > 0 || argument.entries.some(({ key }) => STRUCTURE.has(key.text));
      if (isQuery) namesTree(source, x.firstKnown([...delegate, rowOf(x.expected(expr, position))]), argument);
    }
  }
  if (!source.text.includes('Prisma.')) return;
  for (const variable of source.root?.descendants('variable_declarator') ?? []) readTypedVariable(source, variable);
}
