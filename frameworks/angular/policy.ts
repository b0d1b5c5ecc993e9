/** Finds the classes behind what a template names. */
import {
  BUILTIN,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  MISSING,
  NOTHING,
  operand,
  optionsOf,
  type PolicyExtension,
  Trait,
  UNKNOWN,
  type Value,
} from 'spangraph/framework';
import { foldersAbove, groupBy, isInside } from 'spangraph/plugin';
import { Binding, bindingMember, Op, Scope } from './names.js';
import { selects } from './selectors.js';

/** A bound name of one word, or with such a prefix, may be the element's own or that of a dependency's directive. */
const MAY_BE_FOREIGN = /^[^A-Z]*$|^(ng|ngb|mat|cdk|form|router|query|inner|tab)[A-Z]/;

/** Of classes that claim the same name, as in two applications or in a test, a template means the nearest. */
function nearest(found: readonly LinkedDeclaration[], { file }: LinkedExpr, linker: Linker): LinkedDeclaration[] {
  const visible = found.filter((one) => one.file === file || !(one.traits & Trait.Test));
  return [...groupBy(visible, ({ tag }) => tag).values()].flatMap((rivals) => {
    if (rivals.length === 1) return rivals;
    linker.markInferred();
    const within = (folder: string) =>
      rivals.filter((one) => one.file.path === folder || isInside(one.file.path, folder));
    const closest = [file.path, ...foldersAbove(file.path)].map(within).find((some) => some.length > 0) ?? [];
    return closest.length === 1 ? closest : [];
  });
}

/** Keeps values of one type apart, as they come from different declarations. */
function allOf(parts: readonly Value[], otherwise: Value): Value {
  return parts.length > 1 ? { kind: 'union', parts } : (parts[0] ?? otherwise);
}

function valuesOf(found: readonly LinkedDeclaration[], linker: Linker): Value[] {
  return found.map((declaration) => linker.valueFrom([declaration]));
}

function host({ file }: LinkedExpr, linker: Linker): Value {
  return allOf(valuesOf(linker.lookup(Scope.Templates, file.path), linker), UNKNOWN);
}

function directives(expr: LinkedExpr, linker: Linker): Value {
  const [tag = '', ...attributes] = expr.name.split(' ');
  const found = [...new Set([tag, ...attributes])].flatMap((key) =>
    nearest(
      linker.lookup(Scope.Selectors, key).filter((one) => selects(one.tag, tag, attributes)),
      expr,
      linker,
    ),
  );
  return allOf(valuesOf(found, linker), UNKNOWN);
}

function binding(expr: LinkedExpr, linker: Linker): Value {
  const { name, flags } = expr;
  const owners = optionsOf(linker.evaluate(operand(expr)));
  const members = owners.map((owner) => linker.member(owner, bindingMember(flags, name), expr));
  const isComponent =
    operand(expr).name.split(' ', 1)[0]?.includes('-') && members.every(({ kind }) => kind === 'missing');
  const isAbsent = isComponent && flags !== Binding.Attribute && !MAY_BE_FOREIGN.test(name);
  return allOf(
    members.filter(({ origin }) => origin),
    isAbsent ? MISSING : NOTHING,
  );
}

function pipe(expr: LinkedExpr, linker: Linker): Value {
  const [own] = valuesOf(nearest(linker.lookup(Scope.Pipes, expr.name), expr, linker), linker);
  return own ? linker.member(own, 'transform', expr) : BUILTIN;
}

export const policy: PolicyExtension = {
  operations: { [Op.Host]: host, [Op.Directives]: directives, [Op.Binding]: binding, [Op.Pipe]: pipe },
};
