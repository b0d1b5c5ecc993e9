/** An application's entry points and storage: routes, pages, jobs, tables, and any such kind of a plugin. */
import { compareText, counted, groupBy } from 'spangraph/plugin';
import { type Answer, type Graph, type GraphSymbol, section } from 'spangraph/tool';

/** A group with more than this share of the names is shown by its parts. */
const CROWDED = 0.4;
/** One step of a path or a dotted name, with the mark before it. */
const SEGMENT = /[/.:]*[^/.:]+/g;

interface Group {
  readonly name: string;
  readonly count: number;
}

function groupsOf(names: readonly string[][], depth: number, crowd: number): Group[] {
  return [...groupBy(names, (segments) => segments.slice(0, depth).join(''))].flatMap(([name, inside]) => {
    if (inside.length === 1) return { name: (inside[0] as string[]).join(''), count: 1 };
    const divides = inside.length > crowd && inside.some(({ length }) => length > depth);
    return divides ? groupsOf(inside, depth + 1, crowd) : { name, count: inside.length };
  });
}

/** `GET /api/users` and `POST /api/users/{id}` count under `/api/users`. */
function summarise(symbols: readonly GraphSymbol[]): Group[] {
  const plain = ({ name, kind }: GraphSymbol) => name.replace(`${kind} `, '').replace(/^[A-Z*]+ (?=[/{])/, '');
  const names = symbols.map((symbol) => plain(symbol).match(SEGMENT) ?? [symbol.name]);
  return groupsOf(names, 1, names.length * CROWDED).sort((a, b) => b.count - a.count);
}

/** A route of the front end has the method `PAGE`. */
const nounOf = ({ kind, name }: GraphSymbol): string => (name.startsWith('PAGE ') ? 'page' : kind);

/** A section for each kind. `keys` are the product's own nodes of such kinds, the most used first. */
export function applicationFields(graph: Graph, keys: readonly number[], length: number): Answer {
  const symbols = keys.flatMap((key) => graph.symbol(key) ?? []);
  const isLater = ([one]: readonly GraphSymbol[]) => Number(one?.is('storage'));
  const kinds = [...groupBy(symbols, nounOf)].sort(
    ([a, ofA], [b, ofB]) => isLater(ofA) - isLater(ofB) || compareText(b, a),
  );
  const render = ({ name, count }: Group) => (count > 1 ? `${name} ${count}` : name);
  return Object.fromEntries(
    kinds.map(([kind, ofKind]) => {
      const groups = summarise(ofKind);
      const title = `${counted(ofKind.length, kind)}${groups.length > length ? ', such as' : ''}`;
      return [`${kind}_groups`, section(groups.slice(0, length), render, { title, isInline: true, weight: 1.5 })];
    }),
  );
}
