/** Symbols and places in a form that JSON can hold. */
import {
  hasSymbol,
  type LinkedDeclaration,
  type LinkedFile,
  optionsOf,
  type Tracer,
  type Value,
} from 'spangraph/framework';

/** It is also an endpoint of an edge. A line of 0 stands for the symbol's own. */
export interface Spot {
  readonly file: { readonly id: number; readonly path: string };
  readonly slot: number;
  readonly line: number;
}

export function spotOf({ file, slot, line = 0 }: { file: LinkedFile; slot: number; line?: number }): Spot {
  return { file: { id: file.id, path: file.path }, slot, line };
}

export function idOf({ file, slot }: Omit<Spot, 'line'>): string {
  return `${file.path}#${slot}`;
}

/** For each class of the repository that a value may be or have: that class, and then its supertypes there. */
export function classesOf(tracer: Tracer, value: Value): LinkedDeclaration[][] {
  const { linker } = tracer;
  return optionsOf(value).flatMap((option) => {
    const type = tracer.attempt(() => linker.concrete(option.kind === 'type' ? option.of : option));
    if (type?.kind !== 'instance' || !hasSymbol(type.declaration)) return [];
    const lineage = tracer.attempt(() => linker.lineage(type)) ?? [type];
    return [lineage.flatMap((one) => (one.kind === 'instance' && hasSymbol(one.declaration) ? one.declaration : []))];
  });
}
