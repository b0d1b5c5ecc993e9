/** Finds nodes and communities by name, path or id. */
import { type Atlas, at, BadQuestion } from './atlas.js';
import { best, type Item, itemAt, placeOfNode } from './items.js';

const MAX_RESULTS = 20;
const MAX_SEARCH_LENGTH = 500;
const ALL_IN_LABEL = 4;
const EXACT_ID = 20;

/**
 * 0 unless every word is in the label or the path, and one in the label. A match of the whole name, then of a word's
 * start, counts most.
 */
function fitOf(label: string, pathOf: () => string, words: readonly string[]): number {
  const text = label.toLowerCase();
  const last = words.findLast((word) => text.includes(word));
  if (!last || !words.every((word) => text.includes(word) || pathOf().toLowerCase().includes(word))) return 0;
  const start = text.lastIndexOf(last);
  const before = text.charAt(start - 1);
  const bonus = words.every((word) => text.includes(word)) ? ALL_IN_LABEL : 0;
  if (/^[./:]?$/.test(before) && start + last.length === text.length) return bonus + 4;
  return bonus + (/[a-z\d]/.test(before) && label.charAt(start) === text.charAt(start) ? 1 : 2);
}

export function search(atlas: Atlas, text: string): Item[] {
  if (text.length > MAX_SEARCH_LENGTH) throw new BadQuestion(`q is over ${MAX_SEARCH_LENGTH} characters; shorten it`);
  const words = text
    .toLowerCase()
    .split(/\s+|::/)
    .filter(Boolean);
  if (words.length === 0) return [];
  const exact = text.includes('::') ? atlas.nodeOf(text.trim()) : undefined;
  // Communities are numbered after the nodes.
  const labels = atlas.nodes.labels.concat(atlas.data.subsystems.map(({ name }) => name));
  const scores = new Float32Array(labels.length);
  const matches: number[] = [];
  labels.forEach((label, index) => {
    const fit = index === exact ? EXACT_ID : fitOf(label, () => atlas.pathOf(index), words);
    if (!fit) return;
    const importance = atlas.importanceOf(index);
    scores[index] =
      index < atlas.size
        ? fit + importance / (importance + 1) - at(atlas.nodes.isTest, index)
        : Math.min(fit, ALL_IN_LABEL + 2);
    matches.push(index);
  });
  return best(matches, MAX_RESULTS, (index) => at(scores, index)).map((index) =>
    itemAt(atlas, index < atlas.size ? placeOfNode(atlas, index) : { level: 'community', index: index - atlas.size }),
  );
}
