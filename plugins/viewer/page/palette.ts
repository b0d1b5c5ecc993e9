/** Colours that read on both themes. */
import type { Item } from '../model/items.js';
import type { State } from './state.js';

const HUES = '#4c7df0 #f08c3a #2fb380 #e5586f #9a6df0 #22b1cf #e0b422 #e06fc0 #7fb83d #b3805a #6a74c9 #3d9c98'.split(
  ' ',
);
const GREY = '#8d97a8';
/** Each group takes the hue at its position. */
const KIND_GROUPS = [
  ['function', 'community'],
  ['class', 'struct'],
  ['method'],
  ['route'],
  ['interface', 'trait'],
  ['constructor'],
  ['type', 'enum'],
  ['section'],
  ['test'],
  ['variable', 'constant'],
  ['file'],
  ['field', 'property'],
];

export function colourOfKind(kind: string): string {
  return HUES[KIND_GROUPS.findIndex((group) => group.includes(kind))] ?? GREY;
}

export function hueAt(position: number): string {
  return HUES[position % HUES.length] ?? GREY;
}

export function colourOf({ kind, seat }: Item, by: State['colour']): string {
  return by === 'kind' ? colourOfKind(kind) : hueAt(seat);
}
