/** Lowers expressions, and records the references in them. */
import { anyOf, CONSTRUCTOR, type Expr, type SyntaxNode, x } from 'spangraph/language';
import { walkClass } from './classes.js';
import { lowerCondition } from './conditions.js';
import type { Context } from './context.js';
import { declareProperty, lowerClosure } from './functions.js';
import { arrayOf, NameSpace, SCALAR, STRING } from './names.js';
import { Op } from './operations.js';
import { isName, referToClass } from './types.js';

const UNREAD_CLOSURE = x.signature([], x.unknown);
/** Longer strings and arrays are data: only their type is kept. */
const MAX_STRING = 4000;
const MAX_ITEMS = 500;
/** The functions of Pest that define a test. */
const TEST_FUNCTIONS = new Set(['it', 'test']);
const FACTORIES = /^(get|make|app|resolve|mock|spy|create\w*(Mock|Stub)|getMock\w*)$/;

export function lower(context: Context, node: SyntaxNode | undefined): Expr {
  if (!node) return x.unknown;
  const { file } = context;
  const [first, second] = node.children;
  switch (node.type) {
    case 'variable_name':
      return context.read(node.text);
    case 'name':
    case 'qualified_name': {
      const constant = context.names.resolve(node.text, NameSpace.Constant);
      file.reference('references', constant, node);
      return constant;
    }
    case 'member_access_expression':
    case 'nullsafe_member_access_expression':
    case 'scoped_property_access_expression': {
      const property = lowerProperty(context, node);
      return context.flow.current(property) ?? property;
    }
    case 'class_constant_access_expression': {
      const type = lowerClass(context, first);
      if (!second || second.text === 'class') return type;
      const constant = x.member(type, second.text, NameSpace.Constant);
      file.reference('references', constant, second);
      return constant;
    }
    case 'function_call_expression':
    case 'member_call_expression':
    case 'nullsafe_member_call_expression':
    case 'scoped_call_expression':
      return lowerCall(context, node);
    case 'object_creation_expression': {
      const isAnonymous = first?.type === 'anonymous_class';
      const type = isAnonymous ? walkClass(context, first) : classOf(context, first);
      const args = lowerArguments(context, type, (isAnonymous ? first : node).child('arguments'));
      return file.call(x.construct(type, args), isAnonymous ? node : (first ?? node), node);
    }
    case 'anonymous_function':
    case 'arrow_function':
      return lowerClosure(context, node, () => x.unknown);
    case 'assignment_expression':
    case 'reference_assignment_expression':
    case 'augmented_assignment_expression':
      return lowerAssignment(context, node);
    case 'string':
    case 'encapsed_string':
    case 'heredoc':
    case 'nowdoc':
      return lowerString(context, node);
    case 'integer':
    case 'boolean':
      return x.literal(node.text, SCALAR);
    case 'null':
      return x.nothing;
    case 'array_creation_expression':
      return lowerArray(context, node);
    case 'subscript_expression':
      return x.index(lower(context, first), lower(context, second));
    case 'parenthesized_expression':
    case 'clone_expression':
    case 'error_suppression_expression':
    case 'array_element_initializer':
      return node.children.map((child) => lower(context, child)).at(-1) ?? x.unknown;
    case 'variadic_unpacking':
      return x.spread(lower(context, first));
    case 'binary_expression':
    case 'unary_op_expression':
      return lowerCondition(context, node).value;
    case 'conditional_expression':
      return lowerConditional(context, node);
    case 'match_expression':
      lower(context, node.field('condition'));
      return anyOf((node.field('body')?.children ?? []).map((arm) => lowerArm(context, arm)));
    case 'yield_expression': {
      const value = lower(context, first);
      context.yields.push(node.child('yield from') || node.child('from') ? x.element(value) : value);
      return x.unknown;
    }
    case 'throw_expression':
      lower(context, first);
      return x.nothing;
    case 'require_expression':
    case 'require_once_expression':
    case 'include_expression':
    case 'include_once_expression': {
      const path = /^\(?\s*(?:(__DIR__|dirname\(__FILE__\))\s*\.\s*)?['"]([^'"$]+)['"]\s*\)?$/.exec(first?.text ?? '');
      if (path?.[2]) file.imports(path[1] ? `.${path[2]}` : path[2], node);
      else lower(context, first);
      return x.unknown;
    }
    default:
      for (const child of node.children) lower(context, child);
      return x.unknown;
  }
}

/** A class by name, or a value that stands for one. */
function classOf(context: Context, node: SyntaxNode | undefined): Expr {
  return node && isName(node) ? context.className(node.text) : lower(context, node);
}

/** The same, with a reference to the class. */
export function lowerClass(context: Context, node: SyntaxNode | undefined): Expr {
  return node && isName(node) ? referToClass(context, node) : lower(context, node);
}

/** A property, before any narrowing. */
function lowerProperty(context: Context, node: SyntaxNode): Expr {
  const name = node.field('name');
  const isStatic = node.type === 'scoped_property_access_expression';
  const object = isStatic ? lowerClass(context, node.field('scope')) : lower(context, node.field('object'));
  if (!name || object === x.unknown || (!isStatic && name.type !== 'name')) {
    if (name?.type !== 'name') lower(context, name);
    return x.unknown;
  }
  const property = context.property(object, isStatic ? name.text : `$${name.text}`);
  context.file.reference('references', property, name);
  return property;
}

function lowerCallee(context: Context, node: SyntaxNode, name: SyntaxNode): Expr {
  if (node.type === 'function_call_expression') {
    return isName(name) ? context.names.resolve(name.text, NameSpace.Function) : lower(context, name);
  }
  const scope = node.field('scope');
  const receiver = scope ? lowerClass(context, scope) : lower(context, node.field('object'));
  if (name.type === 'name') return x.member(receiver, name.text === '__construct' ? CONSTRUCTOR : name.text);
  lower(context, name);
  return x.unknown;
}

function lowerCall(context: Context, node: SyntaxNode): Expr {
  const { file } = context;
  const name = node.field('function') ?? node.field('name');
  if (!name) return x.unknown;
  const callee = lowerCallee(context, node, name);
  const list = node.field('arguments');
  // `strlen(...)` makes a closure.
  if (list?.child('variadic_placeholder')) {
    file.reference('references', callee, name);
    return callee;
  }
  const args = lowerArguments(context, callee, list);
  const [title, body] = args;
  if (file.isTest && TEST_FUNCTIONS.has(name.text) && title?.op === 'literal' && body?.op === 'signature') {
    file.symbol({ name: title.name, kind: 'test', node, body: list?.children[1] });
  }
  const call = file.call(x.call(callee, args), name, node);
  if (name.text !== 'compact' || args.some(({ op }) => op !== 'literal')) return withConventionalResult(call);
  return x.shape(args.map((key) => x.named(key.name, context.read(`$${key.name}`))));
}

/** Containers and mock makers, which are seldom in the repository, give an object of the class that they are told. */
function withConventionalResult(call: Expr): Expr {
  let source: Expr | undefined = call;
  const nameOf = (step: Expr) => step.args[0]?.name ?? '';
  if (nameOf(call) === 'getMockBuilder') return call;
  if (nameOf(call).startsWith('getMock') && call.args.length === 1) {
    while (source?.op === 'call' && nameOf(source) !== 'getMockBuilder') source = source.args[0]?.args[0];
  }
  const type = source?.op === 'call' && FACTORIES.test(nameOf(source)) ? source.args[1] : undefined;
  if (type?.op !== 'name' || type.flags !== NameSpace.Class) return call;
  return x.custom(Op.Made, [call, x.inferred(x.instance(type))]);
}

/** Closures come last, since the other arguments say what their parameters are. */
export function lowerArguments(context: Context, callee: Expr, list: SyntaxNode | undefined): Expr[] {
  const nodes = list?.children ?? [];
  const isClosure = ({ children }: SyntaxNode) => /^(anonymous|arrow)_function$/.test(children.at(-1)?.type ?? '');
  const labelled = (node: SyntaxNode, value: Expr) => {
    const label = node.field('name');
    return label ? x.named(label.text, value) : value;
  };
  const args = nodes.map((node) =>
    labelled(node, isClosure(node) ? UNREAD_CLOSURE : lower(context, node.children.at(-1))),
  );
  return nodes.map((node, position) => {
    const closure = isClosure(node) && node.children.at(-1);
    if (!closure) return args[position] as Expr;
    const expected = x.expected(x.call(callee, args), position);
    return labelled(
      node,
      lowerClosure(context, closure, (at) => x.parameterOf(expected, at)),
    );
  });
}

function lowerString(context: Context, node: SyntaxNode): Expr {
  const content = node.type.endsWith('doc') ? node.field('value') : node;
  const parts = (content?.children ?? []).map((part) => {
    const isText = part.type.endsWith('string') || part.type === 'string_content' || part.type === 'escape_sequence';
    if (!isText) return lower(context, part);
    return part.end - part.start > MAX_STRING ? STRING : x.literal(part.text, STRING);
  });
  if (parts.length > 1 || (parts[0] && parts[0].op !== 'literal')) return x.concat(parts, STRING);
  return parts[0] ?? x.literal('', STRING);
}

function lowerArray(context: Context, node: SyntaxNode): Expr {
  const entries = node.children.map(({ children }) => children.map((side) => lower(context, side)));
  const values = entries.map((entry) => entry.at(-1) ?? x.unknown);
  const type = arrayOf(
    x.inferred(anyOf(values.slice(0, 8).map((one) => (one.op === 'spread' ? x.element(one) : one)))),
  );
  if (entries.length > MAX_ITEMS || values.some(({ op }) => op === 'spread')) return type;
  if (entries.every((entry) => entry.length === 1)) return x.tuple(values, type);
  const fields = entries.flatMap(([key, value]) => (key?.op === 'literal' && value ? [x.named(key.name, value)] : []));
  return fields.length === entries.length ? x.shape(fields) : type;
}

function lowerAssignment(context: Context, node: SyntaxNode): Expr {
  const left = node.field('left');
  const operator = node.field('operator')?.type;
  const right = lower(context, node.field('right'));
  if (operator && operator !== '??=' && left?.type !== 'variable_name') return lower(context, left);
  const before = left?.type === 'variable_name' && operator ? context.read(left.text) : x.nothing;
  let value = right;
  if (operator === '.=') value = x.concat([before, right], STRING);
  else if (operator) value = operator === '??=' ? anyOf([before, right]) : before;
  assign(context, left, value);
  return value;
}

export function assign(context: Context, target: SyntaxNode | undefined, value: Expr): void {
  switch (target?.type) {
    case 'variable_name':
      context.flow.assign(target.text, value);
      break;
    case 'by_ref':
      assign(context, target.children[0], value);
      break;
    case 'list_literal': {
      let position = 0;
      for (const item of target.allChildren) {
        if (item.type === ',') position++;
        if (!item.isNamed || item.isComment || item.next?.type === '=>') continue;
        const key = item.previous?.type === '=>' ? item.previous.previous : undefined;
        assign(context, item, key ? x.index(value, lower(context, key)) : x.part(value, position));
      }
      break;
    }
    case 'member_access_expression':
    case 'scoped_property_access_expression': {
      const { name, args } = lowerProperty(context, target);
      const { owner } = context;
      const isOwn = owner && (args[0] === owner.self || args[0] === owner.type);
      if (isOwn && !owner.typedProperties.has(name)) declareProperty(context, name, x.inferred(value));
      break;
    }
    case 'subscript_expression': {
      const [array] = target.children;
      lower(context, target);
      // Filling an array that started empty says what it holds.
      const held = array?.type === 'variable_name' ? context.read(array.text) : undefined;
      if (held?.op === 'tuple' && held.args.length === 1) assign(context, array, arrayOf(x.inferred(value)));
      break;
    }
    default:
      lower(context, target);
  }
}

function lowerConditional(context: Context, node: SyntaxNode): Expr {
  const condition = lowerCondition(context, node.field('condition'));
  const values: Expr[] = [];
  const side = (holds: boolean, value: SyntaxNode | undefined) =>
    context.flow.branch(() => {
      condition.assume(holds);
      values.push(value ? lower(context, value) : condition.value);
    });
  context.flow.join([side(true, node.field('body')), side(false, node.field('alternative'))]);
  return anyOf(values);
}

function lowerArm(context: Context, arm: SyntaxNode): Expr {
  let value = x.unknown;
  context.flow.maybe(() => {
    const conditions = arm.field('conditional_expressions')?.children.map((test) => lowerCondition(context, test));
    if (conditions?.length === 1) conditions[0]?.assume(true);
    value = lower(context, arm.field('return_expression'));
  });
  return value;
}
