/** What a JSX attribute names among the props of its component. */
import {
  declarationOf,
  type LinkedExpr,
  type Linker,
  MISSING,
  operand,
  optionsOf,
  parametersOf,
  typeOfParameter,
  UNKNOWN,
  type Value,
} from 'spangraph/language';

/** A wrapper that takes props of its own gives an intersection: the component, and a function of those props. */
function addedProps(component: Value, site: LinkedExpr, linker: Linker): Value[] {
  return (component.kind === 'intersection' ? component.parts : []).map((part) => {
    const callable = linker.functionOf(part, site)?.overloads[0];
    const first = callable && parametersOf(callable)[0];
    return callable && first ? typeOfParameter(linker, callable, first) : UNKNOWN;
  });
}

/** Only a prop that the repository declares is worth a link; one of a dependency's is no use of its API. */
export function prop(expr: LinkedExpr, linker: Linker): Value {
  const owners = [linker.evaluate(operand(expr)), ...addedProps(linker.evaluate(operand(expr, 1)), expr, linker)];
  const found = owners.flatMap(optionsOf).map((owner) => linker.member(owner, expr.name, expr));
  const isOurs = (value: Value) => {
    const declaration = declarationOf(value);
    return declaration?.name === expr.name && !declaration.file.isPrelude;
  };
  const isAbsent = expr.file.language !== 'javascript' && found.every(({ kind }) => kind === 'missing');
  return found.find(isOurs) ?? (isAbsent ? MISSING : UNKNOWN);
}
