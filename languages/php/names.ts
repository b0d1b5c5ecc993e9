/** Qualifies names by the namespace and the `use` statements in force. That needs no other file. */

import { type Expr, Space, x } from 'spangraph/language';
import { cached } from 'spangraph/plugin';

/** Starts the scope key of a namespace, and is by itself that of the global one. */
export const NAMESPACE = 'php:';
/** Every namespace that the repository declares, by its name. */
export const OWN_NAMESPACES = 'php-namespaces';

/** Classes, functions and constants may share a name. So may a class's methods and constants. */
export const NameSpace = { Class: Space.Type, Function: Space.Value, Constant: Space.Macro } as const;

const GLOBAL = x.scope(NAMESPACE);

export const STRING = builtinType('string');
export const SCALAR = builtinType('scalar');
const ARRAY = x.name('array', NameSpace.Class, [GLOBAL]);

function builtinType(name: string): Expr {
  return x.instance(x.name(name, NameSpace.Class, [GLOBAL]));
}

export function arrayOf(element: Expr): Expr {
  return x.instance(x.apply(ARRAY, [element]));
}

export function lastSegment(name: string): string {
  return name.slice(name.lastIndexOf('\\') + 1);
}

export class Names {
  private current = '';
  private readonly aliases = new Map<string, string>();
  private readonly known = new Map<string, Expr>();
  private readonly scopes = new Map([['', GLOBAL]]);

  /** The key of the scope that declarations go in. */
  get scope(): string {
    return NAMESPACE + this.current;
  }

  enter(namespace: string): void {
    this.current = namespace;
    this.aliases.clear();
    this.known.clear();
  }

  use(space: number, alias: string, qualified: string): Expr {
    this.aliases.set(`${space} ${alias}`, qualified);
    this.known.delete(`${space} ${alias}`);
    return this.resolve(alias, space);
  }

  resolve(written: string, space: number = NameSpace.Class): Expr {
    return cached(this.known, `${space} ${written}`, () => {
      const qualified = this.qualify(written, space);
      const name = lastSegment(qualified);
      const home = this.scopeOf(qualified.slice(0, Math.max(0, qualified.length - name.length - 1)));
      const isBare = name === written && !this.aliases.has(`${space} ${written}`);
      // A bare function or constant falls back on the global one.
      const fallsBack = isBare && space !== NameSpace.Class && home !== GLOBAL;
      return x.name(name, space, fallsBack ? [home, GLOBAL] : [home]);
    });
  }

  private scopeOf(namespace: string): Expr {
    return cached(this.scopes, namespace, () => x.scope(NAMESPACE + namespace));
  }

  private qualify(written: string, space: number): string {
    if (written.startsWith('\\')) return written.slice(1);
    const [first = '', ...rest] = written.split('\\');
    const alias = this.aliases.get(`${rest.length > 0 ? NameSpace.Class : space} ${first}`);
    const head = alias ? [alias] : first === 'namespace' ? [this.current] : [this.current, first];
    return [...head, ...rest].filter(Boolean).join('\\');
  }
}
