/** Variable declarations and destructuring. */
import { type Expr, Space, type SyntaxNode, x } from 'spangraph/language';
import { readClass } from './classes.js';
import { isExportsObject } from './commonjs.js';
import type { Binding, Context } from './context.js';
import { lower } from './expressions.js';
import { defineFunction } from './functions.js';
import { documentedType } from './jsdoc.js';
import { isFunction, keyOf, namesIn, requiredBy, unwrap } from './syntax.js';
import { lowerType } from './types.js';
import { wrappedFunction } from './wrappers.js';

type Bind = (name: SyntaxNode, value: Expr) => void;

/** Takes `value` apart as a pattern does, and calls `bind` for each name. */
export function destructure(pattern: SyntaxNode | undefined, value: Expr, context: Context, bind: Bind): void {
  const property = (key: SyntaxNode): Expr => {
    if (key.type === 'computed_property_name') return x.index(value, lower(key.children[0], context));
    const member = x.member(value, keyOf(key));
    if (value !== x.unknown) context.file.reference('references', member, key);
    return member;
  };
  switch (pattern?.type) {
    case 'identifier':
      bind(pattern, value);
      break;
    case 'shorthand_property_identifier_pattern':
      bind(pattern, property(pattern));
      break;
    case 'pair_pattern':
      destructure(pattern.field('value'), property(pattern.field('key') ?? pattern), context, bind);
      break;
    case 'assignment_pattern':
    case 'object_assignment_pattern': {
      // A default says nothing about what a caller passes, unless it is the only hint of a type.
      const fallback = lower(pattern.field('right'), context);
      const isTelling = fallback.op === 'construct';
      destructure(pattern.field('left'), value, context, (name, part) =>
        bind(name, isTelling ? x.firstKnown([part, x.inferred(fallback)]) : part),
      );
      break;
    }
    case 'rest_pattern':
    case 'object_pattern':
      for (const part of pattern.children) destructure(part, value, context, bind);
      break;
    case 'array_pattern': {
      let position = 0;
      for (const part of pattern.allChildren) {
        if (part.type === ',') position++;
        if (!part.isNamed || part.isComment) continue;
        const item =
          part.type === 'rest_pattern' ? context.source.builtin('Array', x.element(value)) : x.part(value, position);
        destructure(part, item, context, bind);
      }
      break;
    }
    default:
      lower(pattern, context);
  }
}

export function bindPattern(pattern: SyntaxNode | undefined, value: Expr, context: Context, isParameter = false): void {
  destructure(pattern, value, context, (name, part) => context.values.bind(name.text, { value: part, isParameter }));
}

/** The function or class that a declarator gives a name to. */
function definitionIn(declarator: SyntaxNode, context: Context): SyntaxNode | undefined {
  const value = declarator.field('value');
  const inner = value && declarator.field('name')?.type === 'identifier' ? unwrap(value) : undefined;
  return isFunction(inner) || inner?.type === 'class' ? inner : wrappedFunction(inner, context);
}

/** The specifier of `require('a')` or `require('a').b`. */
function specifierIn(value: SyntaxNode | undefined): string | undefined {
  return requiredBy(value?.type === 'member_expression' ? value.field('object') : value);
}

export function hoistVariables(statement: SyntaxNode, context: Context): void {
  for (const declarator of statement.children) {
    const definition = definitionIn(declarator, context);
    const specifier = specifierIn(declarator.field('value'));
    const pattern = declarator.field('name');
    for (const { text: name } of namesIn(pattern)) {
      const imported = pattern?.type === 'object_pattern' ? name : undefined;
      if (definition) {
        context.bindDeclared(name, { members: `${context.scope}.${name}`, isClass: definition.type === 'class' });
      } else if (context.isModuleLevel) context.bindDeclared(name, specifier ? { specifier, imported } : undefined);
      else if (statement.type === 'lexical_declaration')
        context.values.bind(name, { value: x.unknown, pending: context });
      else if (context.values.ownerOf(name) !== context.functionValues) {
        context.functionValues.bind(name, { value: x.unknown, pending: context });
      }
      if (definition?.type === 'class' || (specifier && context.isModuleLevel)) context.bindType(name);
    }
  }
}

/** What a variable that may be assigned again is known to hold. */
export function widened(value: Expr): Expr {
  return value.op === 'literal' ? (value.args[0] ?? x.unknown) : value;
}

function readDeclarator(declarator: SyntaxNode, span: SyntaxNode, isConstant: boolean, context: Context): void {
  const { file, source } = context;
  const pattern = declarator.field('name');
  const valueNode = declarator.field('value');
  const typeNode = declarator.field('type');
  const annotation = typeNode ? lowerType(typeNode, context) : documentedType(span, context);
  const definition = definitionIn(declarator, context);
  if (pattern && definition) {
    const site = { scope: context.scope, name: pattern.text, nameNode: pattern, span };
    if (definition.type === 'class') readClass(definition, context, site);
    else if (valueNode && definition !== unwrap(valueNode)) {
      source.wrapped.set(definition, { ...site, kind: 'function', annotation });
      lower(valueNode, context);
    } else {
      const assertion = valueNode === definition ? undefined : valueNode?.children[1];
      const declared = annotation ?? (assertion && lowerType(assertion, context));
      defineFunction(definition, context, { ...site, kind: 'function', annotation: declared });
    }
    return;
  }

  if (pattern?.type === 'identifier' && isExportsObject(valueNode)) source.exportsHolder = pattern.text;
  const initial = valueNode ? lower(valueNode, context, annotation) : x.nothing;
  const held = isConstant ? initial : widened(initial);
  // A constant string keeps its text under an annotation, for those who look for paths and keys.
  const value = annotation && held.op !== 'literal' && held.op !== 'concat' ? annotation : held;
  const isOpen = !annotation && !isConstant && (initial === x.nothing || !source.isTyped);
  const specifier = specifierIn(valueNode);

  destructure(pattern, value, context, (nameNode, part) => {
    const name = nameNode.text;
    const binding: Binding | undefined = context.values.get(name);
    if (!binding) return;
    binding.isOpen = isOpen;
    if (specifier) binding.specifier = specifier;
    if (!context.isModuleLevel) {
      const { pending, isUsedEarly } = binding;
      if (pending && isUsedEarly) file.declare({ scope: pending.scope, name, form: 'variable', type: part });
      if (!binding.target && (valueNode || pending))
        binding.value = nameNode === pattern ? x.typed(part, initial) : part;
      binding.pending = undefined;
    } else if (specifier) {
      const type = part.op === 'member' ? x.member(part.args[0] as Expr, part.name, Space.Any) : part;
      file.declare({ scope: context.scope, name, form: 'alias', type });
      if (part.op === 'member') file.imports(specifier, nameNode, type);
    } else {
      const isWhole = nameNode === pattern;
      const body = valueNode && valueNode.end - valueNode.start > 80 ? valueNode : undefined;
      const kind = isConstant ? 'constant' : 'variable';
      const isTop = !context.owner;
      if (isTop) context.surface = name;
      const symbol = context.symbol({ name, kind, span: isWhole ? span : nameNode, nameNode, body });
      binding.declaration = file.declare({ scope: context.scope, name, form: 'variable', symbol, type: part });
      if (isWhole && part !== initial) file.holds(binding.declaration, initial);
    }
  });
}

export function readVariables(statement: SyntaxNode, span: SyntaxNode, context: Context): void {
  const declarators = statement.childrenOfType('variable_declarator');
  const isConstant = statement.child('const') !== undefined;
  for (const declarator of declarators) {
    if (context.isModuleLevel && !context.owner) context.surface = declarator.field('name')?.text;
    readDeclarator(declarator, declarators.length === 1 ? span : declarator, isConstant, context);
  }
}
