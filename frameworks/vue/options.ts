/** The Options API: one instance is made of props, data, computed values, methods, mixins and what `setup` returns. */
import {
  bindThis,
  declareBeside,
  type Expr,
  type FrameworkFile,
  names,
  propertiesOf,
  propertyOf,
  Space,
  type SyntaxNode,
  Written,
  x,
} from 'spangraph/framework';
import { type Component, declareField } from './component.js';
import { PROPS_MEMBER } from './names.js';

/** With any of these, an instance has members that its options do not show. */
const OPEN_OPTIONS = ['mixins', 'extends', 'inject', 'apollo', 'asyncData'];

function resultOf(options: Expr, name: string): Expr {
  return x.await(x.returnOf(x.member(options, name)));
}

/** An object whose refs are read without `.value`. */
export function withoutRefs(object: Expr): Expr {
  return x.instance(x.apply(x.member(x.module('vue'), 'ShallowUnwrapRef', Space.Type), [object]));
}

/** The object literal that a function returns. */
function returnedObject(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const body = node?.field('body');
  return new Written(body?.type === 'statement_block' ? body.child('return_statement')?.children[0] : body).node;
}

/** A computed value is read like a field, and reading it is a use of its function. */
function declareComputed(file: FrameworkFile, scope: string, object: SyntaxNode | undefined, value: Expr): void {
  for (const { key, node, value: written } of propertiesOf(object)) {
    const own = x.member(value, key.text);
    const symbol = file.declarationAt(key.start)?.symbol;
    if (symbol) file.source.declare({ scope, name: key.text, form: 'variable', symbol, type: x.returnOf(own) });
    else if (written.type === 'object') declareField(file.source, scope, key, node, resultOf(own, 'get'));
  }
}

/** A mixin may stand in any file, so its parts are only followed as values. */
function partsOfMixin(mixin: Expr): Expr[] {
  return [x.member(mixin, 'methods'), x.member(mixin, 'computed'), resultOf(mixin, 'data')];
}

function readWatchers(file: FrameworkFile, watchers: SyntaxNode | undefined, instance: Expr): void {
  for (const { key, value } of propertiesOf(watchers)) {
    const watched = { text: key.text.split('.', 1)[0] as string, start: key.start, end: key.end };
    const handler = new Written(value.type === 'object' ? propertyOf(value, 'handler') : value).word;
    names(file.source, instance, watched);
    if (handler) names(file.source, instance, handler, { relation: 'calls' });
  }
}

export function readOptions(file: FrameworkFile, component: Component, object: SyntaxNode, options: Expr): void {
  const { source } = file;
  const part = (name: string) => propertyOf(object, name);
  const scope = `vue:own:${component.key}`;
  component.declareProps(part('props'), x.member(options, 'props'));
  component.declareEvents(part('emits'));
  declareComputed(file, scope, part('computed'), x.member(options, 'computed'));
  for (const { key, node } of propertiesOf(returnedObject(part('data')))) {
    if (file.declarationAt(key.start)) continue;
    declareField(source, scope, key, node, x.member(resultOf(options, 'data'), key.text));
  }

  const mixins = new Written(part('mixins')).items.map((_, position) => x.part(x.member(options, 'mixins'), position));
  if (part('extends')) mixins.push(x.member(options, 'extends'));
  const isOpen = OPEN_OPTIONS.some(part) || object.child('spread_element');
  const instance = x.intersection([
    ...(part('setup') ? [withoutRefs(resultOf(options, 'setup'))] : []),
    x.scope(scope),
    component.props,
    ...['methods', 'computed', 'filters'].filter(part).map((name) => x.member(options, name)),
    ...['data', 'asyncData'].filter(part).map((name) => resultOf(options, name)),
    ...mixins.flatMap(partsOfMixin),
    ...(isOpen ? [x.unknown] : []),
  ]);
  component.instance = instance;
  component.expose(instance);
  if (part('components')) component.registered = x.member(options, 'components');

  // Vue itself adds `$emit` and many more, so `this` is always open.
  const self = x.intersection([instance, x.unknown]);
  const groups = ['methods', 'computed', 'watch'].map(part);
  const nested = groups.flatMap(propertiesOf).map(({ value }) => value);
  for (const holder of [object, ...groups, ...nested]) bindThis(file, holder, self);
  if (part('setup')) declareBeside(file, object, PROPS_MEMBER, component.props);
  readWatchers(file, part('watch'), instance);
}
