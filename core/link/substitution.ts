/** Fills in the type variables of a value from their bindings. */
import { SELF } from '../facts/expr.js';
import { type Bindings, intersectionOf, UNKNOWN, unionOf, type Value } from './values.js';

/** Types nest without end when a generic mentions itself, so walks over them stop here. */
export const MAX_NESTING = 8;

/** Every member that is looked up needs one of these, and a copied map costs several times as much. */
class WithSelf implements Bindings {
  readonly size: number;

  constructor(
    private readonly others: Bindings,
    private readonly self: Value,
  ) {
    this.size = others.size + 1;
  }

  has(id: string): boolean {
    return id === SELF || this.others.has(id);
  }

  get(id: string): Value | undefined {
    return id === SELF ? this.self : this.others.get(id);
  }

  *[Symbol.iterator](): Generator<[string, Value]> {
    yield* new Map(this.others).set(SELF, this.self);
  }
}

/** The bindings, and what `Self` means. */
export function withSelf(bindings: Bindings, self: Value): Bindings {
  return new WithSelf(bindings, self);
}

/**
 * The bindings of a function or a shape, with more filled in. Each is worked out when asked for: bindings hold
 * shapes that hold bindings, so copying them all takes exponential time along a chain of generic calls.
 */
class Composed implements Bindings {
  readonly size: number;
  private known: Map<string, Value | undefined> | undefined;

  constructor(
    private readonly inner: Bindings,
    private readonly outer: Bindings,
  ) {
    this.size = Math.max(inner.size, outer.size);
  }

  has(id: string): boolean {
    return this.get(id) !== undefined;
  }

  get(id: string): Value | undefined {
    this.known ??= new Map();
    if (!this.known.has(id)) {
      const value = this.inner.get(id);
      this.known.set(id, value ? substitute(value, this.outer) : this.outer.get(id));
    }
    return this.known.get(id);
  }

  *[Symbol.iterator](): Generator<[string, Value]> {
    for (const [id] of new Map([...this.outer, ...this.inner])) yield [id, this.get(id) ?? UNKNOWN];
  }
}

function compose(inner: Bindings, outer: Bindings): Bindings {
  return inner.size === 0 ? outer : new Composed(inner, outer);
}

/** Gives the same list back if nothing in it changed. */
function substituteAll(values: readonly Value[], bindings: Bindings, depth: number): readonly Value[] {
  let changed: Value[] | undefined;
  for (let position = 0; position < values.length; position++) {
    const value = substitute(values[position] as Value, bindings, depth + 1);
    if (value === values[position]) continue;
    changed ??= [...values];
    changed[position] = value;
  }
  return changed ?? values;
}

export function substitute(value: Value, bindings: Bindings, depth = 0): Value {
  if (bindings.size === 0) return value;
  if (depth > MAX_NESTING) return UNKNOWN;
  const inside = (part: Value) => substitute(part, bindings, depth + 1);
  switch (value.kind) {
    case 'variable':
      return bindings.get(value.id) ?? value;
    case 'instance':
    case 'external': {
      const args = substituteAll(value.args, bindings, depth);
      return args === value.args ? value : { ...value, args };
    }
    case 'type':
      return { ...value, of: inside(value.of) };
    case 'union':
    case 'intersection': {
      const parts = substituteAll(value.parts, bindings, depth);
      if (parts === value.parts) return value;
      return value.kind === 'union' ? unionOf(parts) : intersectionOf(parts);
    }
    case 'tuple':
      return { ...value, parts: value.parts.map(inside), type: inside(value.type) };
    case 'shape':
      return value.expr.args.length > 0 ? { ...value, bindings: compose(value.bindings, bindings) } : value;
    case 'function':
      return {
        ...value,
        overloads: value.overloads.map((one) => ({ ...one, bindings: compose(one.bindings, bindings) })),
      };
    default:
      return value;
  }
}
