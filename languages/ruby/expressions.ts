/** Lowers expressions, which in Ruby is everything, and records the references in them. */
import { anyOf, type Expr, type SyntaxNode, x } from 'spangraph/language';
import { lowerArguments, lowerCall, lowerName, lowerSuper } from './calls.js';
import { assignConstant, constantPath, walkClass, walkSingletonClass } from './classes.js';
import type { Context } from './context.js';
import { lowerBody, lowerCase, lowerIf, lowerLoop } from './control.js';
import { declareAlias, spelled } from './macros.js';
import { lowerBlock, walkMethod } from './methods.js';
import { coreInstance, OF_COLLECTION, OPERATOR, SCALAR, Side, STRING, SYMBOL } from './vocabulary.js';

/** Longer strings and collections are data: only their type is kept. */
const MAX_STRING = 4000;
const MAX_ITEMS = 500;

export function lower(context: Context, node: SyntaxNode | undefined): Expr {
  if (!node) return x.unknown;
  const { file, place, flow } = context;
  const [first, second] = node.children;
  switch (node.type) {
    case 'identifier':
      return lowerName(context, node);
    case 'call':
      return lowerCall(context, node);
    case 'super':
      return lowerSuper(context, node);
    case 'self':
      return place.self;
    case 'constant':
    case 'scope_resolution': {
      const constant = constantPath(context, node, (name) => place.namespace.constant(name));
      file.reference('references', constant, node.field('name') ?? node);
      return constant;
    }
    case 'instance_variable': {
      const variable = context.implicit(node.text);
      file.reference('references', variable, node);
      return flow.current(node.text) ?? variable;
    }
    case 'assignment':
    case 'operator_assignment':
      return lowerAssignment(context, node);
    case 'method':
    case 'singleton_method':
      return walkMethod(context, node);
    case 'class':
    case 'module':
      walkClass(context, node);
      return x.unknown;
    case 'singleton_class':
      walkSingletonClass(context, node);
      return x.unknown;
    case 'alias':
      if (first && second) declareAlias(context, spelled(first) ?? first.text, spelled(second) ?? second.text, node);
      return x.unknown;
    case 'undef':
      return x.unknown;
    case 'lambda':
      return lowerBlock(context, node, () => x.unknown);
    case 'string':
      return lowerString(context, node);
    case 'simple_symbol':
      return x.literal(node.text.slice(1), SYMBOL);
    case 'bare_string':
    case 'bare_symbol':
      return x.literal(node.text, STRING);
    case 'heredoc_beginning':
      return STRING;
    case 'integer':
    case 'float':
    case 'true':
      return x.literal(node.text, SCALAR);
    case 'nil':
    case 'false':
      return x.nothing;
    case 'array':
    case 'string_array':
    case 'symbol_array':
    case 'right_assignment_list':
      return arrayOf(lowerArguments(context, node));
    case 'hash': {
      const fields = lowerArguments(context, node);
      const isRecord = fields.length <= MAX_ITEMS && fields.every(({ op, name }) => op === 'named' && name !== '=>');
      return isRecord && fields.length > 0 ? x.shape(fields) : coreInstance('Hash');
    }
    case 'element_reference':
      return lowerElement(context, node, '[]');
    case 'binary':
      return lowerBinary(context, node);
    case 'yield':
      context.results.yields.push(lowerArguments(context, first));
      return x.unknown;
    case 'return': {
      const values = lowerArguments(context, first);
      context.results.returns.push(values.length > 1 ? arrayOf(values) : (values[0] ?? x.nothing));
      flow.stop();
      return x.nothing;
    }
    case 'break':
    case 'next':
      lower(context, first);
      flow.leaveLoop();
      return x.nothing;
    case 'if':
    case 'elsif':
    case 'unless':
    case 'if_modifier':
    case 'unless_modifier':
    case 'conditional':
      return lowerIf(context, node);
    case 'case':
    case 'case_match':
      return lowerCase(context, node);
    case 'while':
    case 'until':
    case 'while_modifier':
    case 'until_modifier':
    case 'for':
      return lowerLoop(context, node);
    case 'body_statement':
    case 'block_body':
    case 'begin':
    case 'then':
    case 'else':
    case 'parenthesized_statements':
    case 'interpolation':
      return lowerBody(context, node);
    default:
      for (const child of node.children) lower(context, child);
      return x.unknown;
  }
}

function arrayOf(items: readonly Expr[]): Expr {
  const isListed = items.length <= MAX_ITEMS && items.every(({ op }) => op !== 'spread');
  return isListed ? x.tuple(items, coreInstance('Array')) : coreInstance('Array');
}

function lowerString(context: Context, node: SyntaxNode): Expr {
  const parts = node.children.map((part) => {
    if (part.type === 'interpolation') return lower(context, part);
    return part.end - part.start > MAX_STRING ? STRING : x.literal(part.text, STRING);
  });
  return parts.length > 1 || node.child('interpolation')
    ? x.concat(parts, STRING)
    : (parts[0] ?? x.literal('', STRING));
}

/** Subscripts are too many to list as possible calls, so only a proven `[]` or `[]=` leaves a trace. */
function lowerElement(context: Context, node: SyntaxNode, method: string): Expr {
  const [object = x.unknown, key = x.unknown] = node.children.map((child) => lower(context, child));
  if (object === x.unknown) return x.unknown;
  context.file.reference('calls', x.custom(OPERATOR, [x.member(object, method)]), node);
  return x.custom(OF_COLLECTION, [x.call(x.member(object, method), [key]), object, x.index(object, key)]);
}

function lowerBinary(context: Context, node: SyntaxNode): Expr {
  const operator = node.field('operator')?.type ?? '';
  const left = lower(context, node.field('left'));
  const isOr = operator === '||' || operator === 'or';
  if (isOr || operator === '&&' || operator === 'and') {
    let right = x.unknown;
    context.flow.maybe(() => {
      right = lower(context, node.field('right'));
    });
    return isOr ? anyOf([left, right]) : right;
  }
  const right = lower(context, node.field('right'));
  if (operator === '+' && (left.args[0] === STRING || right.args[0] === STRING)) return x.concat([left, right], STRING);
  if (operator !== '<<' || left === x.unknown) return x.unknown;
  context.file.reference('calls', x.custom(OPERATOR, [x.member(left, operator)]), node);
  // Adding to an array says what it holds.
  const target = node.field('left');
  const isEmpty = left.op === 'tuple' && left.args.length === 1;
  if (isEmpty && target?.type === 'identifier') assign(context, target, coreInstance('Array', x.inferred(right)));
  return left;
}

function lowerAssignment(context: Context, node: SyntaxNode): Expr {
  const [left, right] = [node.field('left'), node.field('right')];
  if (right && (left?.type === 'constant' || left?.type === 'scope_resolution')) {
    assignConstant(context, node, left, right);
    return x.unknown;
  }
  const operator = node.field('operator')?.type;
  if (!operator) {
    const value = lower(context, right);
    assign(context, left, value);
    return value;
  }
  let added = x.unknown;
  context.flow.maybe(() => {
    added = lower(context, right);
  });
  if (operator !== '||=' || left?.type === 'call' || left?.type === 'element_reference') {
    return anyOf([lower(context, left), operator === '||=' ? added : x.nothing]);
  }
  const value = anyOf([(left?.type === 'identifier' && context.local(left.text)) || x.nothing, added]);
  assign(context, left, value);
  return value;
}

export function assign(context: Context, target: SyntaxNode | undefined, value: Expr): void {
  switch (target?.type) {
    case 'identifier':
      context.flow.assign(target.text, value);
      break;
    case 'instance_variable':
      assignInstanceVariable(context, target, value);
      break;
    case 'call': {
      const name = target.field('method');
      const setter = x.member(lower(context, target.field('receiver')), `${name?.text}=`);
      context.file.call(x.call(setter, [value]), name ?? target, target.parent);
      break;
    }
    case 'element_reference':
      lowerElement(context, target, '[]=');
      break;
    case 'left_assignment_list':
    case 'destructured_left_assignment':
      for (const [position, part] of target.children.entries()) assign(context, part, x.part(value, position));
      break;
    case 'rest_assignment':
      assign(context, target.children[0], coreInstance('Array'));
      break;
  }
}

function assignInstanceVariable({ file, place, flow }: Context, target: SyntaxNode, value: Expr): void {
  const { namespace, group, self } = place;
  const name = target.text;
  const side = self.op === 'typeOf' && !group ? Side.Singleton : Side.Instance;
  const key = `${side} ${name}`;
  const owner = namespace.declaration?.name;
  // Its span is the target alone, so that the calls on the right belong to the method.
  if (owner && !group && !namespace.symbols.has(key)) {
    namespace.symbols.set(key, file.symbol({ name, kind: 'field', node: target, owner }));
  }
  const symbol = group ? undefined : namespace.symbols.get(key);
  const scope = group?.key ?? namespace.key;
  if (owner || group) file.declare({ scope, name, form: 'variable', space: side, type: x.inferred(value), symbol });
  flow.narrow(name, value);
}
