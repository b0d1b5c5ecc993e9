import {
  type Bus,
  defineKeys,
  type Expr,
  type FrameworkFile,
  receives,
  type SyntaxNode,
  sends,
} from 'spangraph/framework';

const CHANNELS: Bus = { name: 'channels', carries: 'event' };
const USES = new Set(['send_statement', 'unary_expression', 'range_clause']);

/** The channel that a node takes values from. One whose value is dropped only waits, unless it picks a `select` case. */
function sourceOf(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === 'range_clause') return node.field('left')?.children.length === 2 ? undefined : node.field('right');
  const isReceive = node.type === 'unary_expression' && node.field('operator')?.type === '<-';
  return isReceive && node.parent?.type !== 'expression_statement' ? node.field('operand') : undefined;
}

function channelAt(file: FrameworkFile, node: SyntaxNode | undefined): Expr | undefined {
  return node?.type === 'identifier' || node?.type === 'selector_expression' ? file.exprAt(node) : undefined;
}

/** A channel in a field or a package's variable leads from those who send on it to those who read it. */
const channels = defineKeys({
  name: 'go-channels',
  *extract(file) {
    for (const at of file.source.root?.descendants(USES) ?? []) {
      if (at.type === 'send_statement')
        yield sends({ at, bus: CHANNELS, symbol: channelAt(file, at.field('channel')) });
      else yield receives({ at, bus: CHANNELS, symbol: channelAt(file, sourceOf(at)) });
    }
  },
});

export default [channels];
