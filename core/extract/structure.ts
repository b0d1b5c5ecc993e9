/** Hashes that tell a structural edit from a cosmetic one: tokens and their nesting count, comments and layout do not. */
import { Cell, NodeFlag, type SyntaxTree, type Vocabulary } from '../syntax/tree.js';
import { HASH_SEED, hashText, mix } from '../util/hash.js';
import type { Outline, OutlineEntry } from './outline.js';

export interface Structure {
  readonly file: number;
  /** By outline position. */
  readonly symbols: Int32Array;
}

const verbatimTypes = new WeakMap<Vocabulary, Uint8Array>();

/** In these nodes, white space between the children is content. */
export function verbatimTypesOf(vocabulary: Vocabulary): Uint8Array {
  let types = verbatimTypes.get(vocabulary);
  if (!types) {
    const isText = (type: string) =>
      /string|heredoc|template_literal|text_block|char/.test(type) && !/concat/.test(type);
    types = Uint8Array.from(vocabulary.types, (type) => Number(isText(type)));
    verbatimTypes.set(vocabulary, types);
  }
  return types;
}

function hashWithoutSpace(text: string, seed: number, start: number, end: number): number {
  let hash = seed;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code > 32) hash = Math.imul(hash ^ code, 0x01000193);
  }
  return hash;
}

/** For a file without a syntax tree, where only trailing space is known to be cosmetic. */
export function structureOfText(text: string, outline: Outline): Structure {
  const symbols = new Int32Array(outline.entries.length);
  outline.forEachStretch(text.length, (start, end, owner) => {
    if (owner) symbols[owner.index] = hashText(text.slice(start, end).trim(), symbols[owner.index]);
  });
  // Without the lookbehind, a long run of spaces inside a line costs the square of its length.
  return { file: hashText(text.replace(/(?<![ \t])[ \t]+$/gm, '').trimEnd()), symbols };
}

/** `text` is the file's own text. The tree may have been parsed from a patched copy. */
export function structureOfTree(tree: SyntaxTree, text: string, outline: Outline): Structure {
  const isVerbatim = verbatimTypesOf(tree.vocabulary);
  const symbols = new Int32Array(outline.entries.length);
  const baseDepths = new Int32Array(outline.entries.length).fill(-1);
  const depths = new Int32Array(tree.size);
  let file = HASH_SEED;
  let index = 0;
  let covered = 0;

  const hashTokensBefore = (limit: number, owner: OutlineEntry | undefined) => {
    while (index < tree.size && tree.cell(index, Cell.Start) < limit) {
      const at = index;
      const start = tree.cell(at, Cell.Start);
      const end = tree.cell(at, Cell.End);
      const depth = at === 0 ? 0 : (depths[tree.cell(at, Cell.Parent)] as number) + 1;
      const isComment = tree.cell(at, Cell.Flags) & NodeFlag.Comment;
      const isToken = isComment || tree.cell(at, Cell.After) === at + 1 || isVerbatim[tree.cell(at, Cell.Type)];
      depths[at] = depth;
      index = isToken ? tree.cell(at, Cell.After) : at + 1;
      if (!isToken) continue;
      // Grammars hide some tokens, which then show only as text between the visible ones.
      const hidden = hashWithoutSpace(text, 0, covered, start);
      covered = end;
      const isLayout = isComment || (tree.cell(at, Cell.Flags) === 0 && text.charCodeAt(start) <= 32) || start === end;
      if (hidden !== 0) file = mix(file, hidden);
      if (isLayout) continue;
      const token = hashText(text, HASH_SEED, start, end);
      file = mix(mix(file, token), depth);
      if (!owner || start === owner.draft.nameStart) continue;
      if (baseDepths[owner.index] === -1) baseDepths[owner.index] = depth;
      const nesting = depth - (baseDepths[owner.index] as number);
      symbols[owner.index] = mix(mix((symbols[owner.index] as number) + hidden, token), nesting);
    }
  };
  outline.forEachStretch(text.length, (_, end, owner) => hashTokensBefore(end, owner));
  // A symbol that was masked before parsing has no tokens, so its text stands in for them.
  for (const { index, draft } of outline.entries) {
    if (baseDepths[index] === -1)
      symbols[index] = hashWithoutSpace(text, 0, draft.nameStart + draft.name.length, draft.end);
  }
  return { file: hashWithoutSpace(text, file, covered, text.length), symbols };
}
