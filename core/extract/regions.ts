/** Where a file's comments and strings stand, so that a name found in its text can be told apart without parsing. */
import { Cell, NodeFlag, type SyntaxTree } from '../syntax/tree.js';
import { MAX_VARINT_SIZE, VarintReader, writeVarint } from '../util/varint.js';
import { verbatimTypesOf } from './structure.js';

export type Region = 'code' | 'comment' | 'string';

/** A string that is a whole statement can only be a doc. */
function standsAlone(tree: SyntaxTree, node: number): boolean {
  const parent = tree.cell(node, Cell.Parent);
  const fillsParent = parent === node - 1 && tree.cell(parent, Cell.After) === tree.cell(node, Cell.After);
  return fillsParent && tree.typeAt(parent).endsWith('statement');
}

/** Two varints for each comment or string: the gap since the previous one, then twice its length, +1 if a comment. */
export function packRegions(tree: SyntaxTree): Uint8Array {
  const isString = verbatimTypesOf(tree.vocabulary);
  const numbers: number[] = [];
  let covered = 0;
  for (let node = 1; node < tree.size; ) {
    const flags = tree.cell(node, Cell.Flags);
    // A keyword such as `string` has the name of such a node, but is not a named one.
    if (!(flags & NodeFlag.Comment) && !(flags & NodeFlag.Named && isString[tree.cell(node, Cell.Type)])) {
      node++;
      continue;
    }
    const [start, end] = [tree.cell(node, Cell.Start), tree.cell(node, Cell.End)];
    const isComment = (flags & NodeFlag.Comment) !== 0 || standsAlone(tree, node);
    numbers.push(start - covered, (end - start) * 2 + Number(isComment));
    covered = end;
    node = tree.cell(node, Cell.After);
  }
  const bytes = new Uint8Array(numbers.length * MAX_VARINT_SIZE);
  const size = numbers.reduce((at, number) => writeVarint(bytes, at, number), 0);
  return bytes.slice(0, size);
}

/** Reads packed regions. The offsets that it is asked about must not decrease. */
export class Regions {
  private readonly input: VarintReader;
  private start = 0;
  private end = 0;
  private isComment = false;

  constructor(private readonly bytes: Uint8Array) {
    this.input = new VarintReader(bytes);
  }

  at(offset: number): Region {
    while (this.end <= offset && this.input.at < this.bytes.length) {
      this.start = this.end + this.input.int();
      const size = this.input.int();
      this.end = this.start + (size >> 1);
      this.isComment = (size & 1) === 1;
    }
    if (offset < this.start || offset >= this.end) return 'code';
    return this.isComment ? 'comment' : 'string';
  }
}
