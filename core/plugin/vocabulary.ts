/** Relations and kinds of nodes, declared with traits. Tools ask by trait, so that a plugin's own show in all of them. */
import { cached } from '../util/collections.js';

/** What tools may assume of a relation. */
export const RELATION_TRAITS = {
  runs: 'the source runs its target, now or later; this includes `uses`',
  uses: "the source's code needs its target",
  names: 'the source only names its target, and does nothing with it',
  accesses: 'the source reads or changes what its target stores',
  changes: 'the source changes what its target stores',
  imports: 'the source loads a file, or a name from one',
  subtypes: 'the source is a subtype of its target',
  replaces: 'running the target may run the source in its place',
  implied: "the target's name is not written at the site",
  restates: 'it repeats what other edges or the nesting of symbols say',
  loose: 'it comes from prose or history, and says nothing of what runs or breaks',
} as const;

/** What tools may assume of a kind of node. */
export const KIND_TRAITS = {
  callable: 'it has code that runs',
  type: 'it describes values, and is used through its members',
  value: 'it holds a value, and its declaration says all there is to say',
  member: 'it belongs to a type',
  container: 'it only groups other symbols',
  entry: 'the outside world comes in by it, as by a route or a job',
  storage: 'it keeps data outside the program, as a table does',
  prose: 'it is text about the code',
} as const;

export type RelationTrait = keyof typeof RELATION_TRAITS;
export type KindTrait = keyof typeof KIND_TRAITS;

export interface Relation {
  readonly meaning: string;
  readonly traits: readonly RelationTrait[];
  /** How firmly one site ties its ends into one subsystem. A call is 1, and the default is a half. */
  readonly weight?: number;
}

export interface Kind {
  readonly meaning: string;
  readonly traits: readonly KindTrait[];
}

/** The part of a manifest that adds words. */
export interface Words {
  /** The relations that it adds. One that is given by its meaning alone has the trait `uses`. */
  readonly relations?: Readonly<Record<string, string | Relation>>;
  /** The kinds of nodes that it adds. One that nobody declares is taken for a type. */
  readonly kinds?: Readonly<Record<string, Kind>>;
}

const DEFAULT_WEIGHT = 0.5;
const UNDECLARED_KIND: readonly KindTrait[] = ['type'];

const CORE: Words = {
  relations: {
    contains: { meaning: 'a file or symbol holds a symbol', traits: ['restates'] },
    imports: { meaning: 'imports a file or a name', traits: ['imports', 'names'], weight: 0.2 },
    calls: { meaning: 'calls or constructs', traits: ['runs'], weight: 1 },
    references: { meaning: 'uses a type or a value', traits: ['uses', 'names'] },
    inherits: { meaning: 'extends a type', traits: ['uses', 'subtypes'], weight: 2 },
    implements: { meaning: 'implements an interface', traits: ['uses', 'subtypes'], weight: 1 },
    overrides: { meaning: 'replaces or implements an inherited method', traits: ['replaces', 'implied'], weight: 0.3 },
    stored_in: { meaning: 'a function is put in this field or variable', traits: ['replaces', 'implied'], weight: 0.3 },
    tests: { meaning: 'a test calls it', traits: ['restates', 'implied'], weight: 0 },
  },
  kinds: {
    file: { meaning: 'a file', traits: ['container'] },
    module: { meaning: 'a module inside a file', traits: ['container'] },
    namespace: { meaning: 'a namespace or a package', traits: ['container'] },
    function: { meaning: 'a function', traits: ['callable'] },
    test: { meaning: 'a test', traits: ['callable'] },
    method: { meaning: 'a function of a type', traits: ['callable', 'member'] },
    constructor: { meaning: 'a function that makes an instance', traits: ['callable', 'member'] } satisfies Kind,
    variable: { meaning: 'a variable', traits: ['value'] },
    constant: { meaning: 'a constant', traits: ['value'] },
    field: { meaning: 'a variable of a type', traits: ['value', 'member'] },
    property: { meaning: 'a field that may run code', traits: ['value', 'member'] },
    enum_member: { meaning: 'one case of an enum', traits: ['value', 'member'] },
  },
};

/** Declares several relations, each given by its meaning, with the same traits. */
export function relationsWith(
  traits: readonly RelationTrait[],
  meanings: Readonly<Record<string, string>>,
): Record<string, Relation> {
  return Object.fromEntries(Object.entries(meanings).map(([name, meaning]) => [name, { meaning, traits }]));
}

/** Says what is wrong with the words of a manifest, or gives ''. */
export function problemWithWords({ relations = {}, kinds = {} }: Words): string {
  const lists = [
    ['relation', Object.entries(relations).filter(([, one]) => typeof one !== 'string'), RELATION_TRAITS],
    ['kind', Object.entries(kinds), KIND_TRAITS],
  ] as const;
  for (const [what, declared, known] of lists) {
    for (const [name, one] of declared) {
      const traits: unknown = (one as Partial<Kind> | null)?.traits;
      if (!Array.isArray(traits) || traits.some((trait) => !Object.hasOwn(known, trait))) {
        return `the ${what} ${name} needs traits, a list of any of ${Object.keys(known).join(', ')}`;
      }
    }
  }
  return '';
}

function completed(given: string | Relation): Required<Relation> {
  const relation: Relation = typeof given === 'string' ? { meaning: given, traits: ['uses'] } : given;
  const { meaning, traits, weight = DEFAULT_WEIGHT } = relation;
  return { meaning, traits: traits.includes('runs') ? [...traits, 'uses'] : traits, weight };
}

export class Vocabulary {
  readonly relations = new Map<string, Required<Relation>>();
  readonly kinds = new Map<string, Kind>();
  private readonly lists = new Map<string, readonly string[]>();

  constructor(added: readonly Words[] = []) {
    for (const { relations = {}, kinds = {} } of [CORE, ...added]) {
      for (const [name, relation] of Object.entries(relations)) this.relations.set(name, completed(relation));
      for (const [name, kind] of Object.entries(kinds)) this.kinds.set(name, kind);
    }
  }

  /** Whether a relation has any of these traits. */
  relationIs(relation: string | undefined, ...traits: RelationTrait[]): boolean {
    return this.relations.get(relation ?? '')?.traits.some((trait) => traits.includes(trait)) ?? false;
  }

  /** Whether a kind has any of these traits. */
  kindIs(kind: string, ...traits: KindTrait[]): boolean {
    return (this.kinds.get(kind)?.traits ?? UNDECLARED_KIND).some((trait) => traits.includes(trait));
  }

  /** The relations that have any of these traits. */
  relationsThat(...traits: RelationTrait[]): readonly string[] {
    return cached(this.lists, traits.join(), () =>
      [...this.relations.keys()].filter((name) => this.relationIs(name, ...traits)),
    );
  }

  /** The declared kinds that have any of these traits. */
  kindsThat(...traits: KindTrait[]): string[] {
    return [...this.kinds.keys()].filter((name) => this.kindIs(name, ...traits));
  }

  weightOf(relation: string): number {
    return this.relations.get(relation)?.weight ?? DEFAULT_WEIGHT;
  }
}
