/** Finds the components, props and events behind what a template names. */
import {
  isFound,
  isGuess,
  type LinkedExpr,
  type Linker,
  MISSING,
  NOTHING,
  operand,
  optionsOf,
  type PolicyExtension,
  scopeOf,
  snakeCase,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/framework';
import { EXPOSED, eventsScope, Op, PROPS_MEMBER, propsScope, REGISTERED, slotsScope } from './names.js';

function templateName(expr: LinkedExpr, linker: Linker): Value {
  const own = linker.member(linker.evaluate(operand(expr)), expr.name, expr);
  if (isFound(own) && !isGuess(own)) return own;
  const global = linker.evaluate(operand(expr, 1));
  if (isFound(global)) return global;
  return own.kind === 'missing' ? MISSING : UNKNOWN;
}

/** The file that defines a component: its module, or where its options are written. */
function pathOf(component: Value): string | undefined {
  if (component.kind === 'scope') return component.path;
  if (component.kind === 'shape') return component.expr.file.path;
  if (component.kind === 'intersection') return component.parts.map(pathOf).find(Boolean);
  if (component.kind === 'type' && component.of.kind === 'instance') return component.of.declaration.file.path;
  return component.origin?.name === 'default' ? component.origin.file.path : undefined;
}

/** `components: { Chart: () => import('./Chart.vue') }` */
function loaded(value: Value, site: LinkedExpr, linker: Linker): Value {
  const result = value.kind === 'function' ? linker.call(value, site) : undefined;
  const module = result?.kind === 'instance' ? result.args[0] : undefined;
  return module?.kind === 'scope' ? module : value;
}

/** A tag uses the component's file, and also any variable that holds the component. */
function component(expr: LinkedExpr, linker: Linker): Value {
  const found = expr.args.map((place) => linker.evaluate(place)).find(isFound);
  if (!found) return operand(expr).op === 'name' ? linker.evaluate(operand(expr)) : UNKNOWN;
  const path = pathOf(loaded(found, expr, linker));
  if (!path) return found;
  const file = scopeOf([propsScope(path)], path);
  const isHeld = found.origin && (found.origin.name !== 'default' || !path.endsWith('.vue'));
  return isHeld ? { kind: 'union', parts: [found, file] } : file;
}

function declaredBy(scopeFor: (key: string) => string, expr: LinkedExpr, linker: Linker): Value {
  const owner = optionsOf(linker.evaluate(operand(expr))).at(-1);
  if (owner?.kind !== 'scope' || !owner.path) return NOTHING;
  const scope = scopeOf([scopeFor(owner.path)]);
  const spellings = new Set([expr.name, snakeCase(expr.name).replaceAll('_', '-')]);
  const found = [...spellings].map((name) => linker.member(scope, name, expr));
  // What a component does not declare goes to its root element, but an element's own attributes are single words.
  const isAbsent = spellings.size > 1 && scopeFor === propsScope && found.every(({ kind }) => kind === 'missing');
  return found.find(({ origin }) => origin) ?? (isAbsent && expr.name !== 'modelValue' ? MISSING : NOTHING);
}

function slot(expr: LinkedExpr, linker: Linker): Value {
  const owner = optionsOf(linker.evaluate(operand(expr))).at(-1);
  const [found] = owner?.kind === 'scope' && owner.path ? linker.lookup(slotsScope(owner.path), expr.name) : [];
  if (found) linker.markInferred();
  return found ? linker.evaluate(found.type) : UNKNOWN;
}

/** Vue adds `$el` and more to what a component exposes, so an instance is open. */
function exposed(expr: LinkedExpr, linker: Linker): Value | undefined {
  const component = linker.evaluate(operand(expr));
  const path = component.kind === 'type' ? undefined : pathOf(component);
  const found = path?.endsWith('.vue') ? linker.lookup(EXPOSED, path) : [];
  const parts = found.map(({ type }) => withOrigin(linker.evaluate(type), undefined));
  return parts.length > 0 ? { kind: 'intersection', parts: [...parts, UNKNOWN] } : undefined;
}

function globalComponent({ name }: LinkedExpr, linker: Linker): Value {
  const found = linker.lookup(REGISTERED, name);
  if (found.length !== 1) return UNKNOWN;
  linker.markInferred();
  return linker.valueFrom(found);
}

export const policy: PolicyExtension = {
  operations: {
    [Op.Name]: templateName,
    [Op.Component]: component,
    [Op.Slot]: slot,
    [Op.Instance]: (expr, linker, next) => exposed(expr, linker) ?? next(),
    [Op.Prop]: (expr, linker) => declaredBy(propsScope, expr, linker),
    [Op.Event]: (expr, linker) => declaredBy(eventsScope, expr, linker),
    [Op.GlobalComponent](expr, linker, next) {
      const registered = globalComponent(expr, linker);
      return isFound(registered) ? registered : next();
    },
    call(expr, _, next) {
      const callee = operand(expr).op === 'apply' ? operand(operand(expr)) : operand(expr);
      const isProps = callee.name === 'defineProps' && expr.file.path.endsWith('.vue');
      return isProps ? scopeOf([propsScope(expr.file.path)]) : next();
    },
    argument(expr, linker, next) {
      const owner = operand(expr, 1);
      const props = owner.name === 'setup' && expr.flags === 0 ? linker.lookup(operand(owner).name, PROPS_MEMBER) : [];
      return props.length > 0 ? linker.valueFrom(props) : next();
    },
  },
};
