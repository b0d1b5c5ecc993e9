export type Group = 'actions' | 'mutations' | 'getters';

/** The helpers that turn names into a component's members. */
export const MAPPERS: ReadonlyMap<string, Group> = new Map([
  ['mapActions', 'actions'],
  ['mapMutations', 'mutations'],
  ['mapGetters', 'getters'],
]);

export const STATE_MAPPER = 'mapState';

/** Every function of a group, in any module. Its tag is the name of its module, if that is written around it. */
export function groupScope(group: string): string {
  return `vuex:${group}`;
}

/** The members that the calls of one mapper give in one file. */
export function mappedScope(path: string, mapper: string): string {
  return `vuex:${mapper}:${path}`;
}

/** (scope): the function of the group with that scope which a name such as `cart/add` stands for. */
export const NAMED = 'vuex.named';
