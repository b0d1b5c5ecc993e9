/** Collections of 32-bit integers for the hottest loops, where arrays and maps would make too much garbage. */

export class IntList {
  /** Replaced as the list grows, and longer than the list. */
  cells = new Int32Array(256);
  length = 0;

  push(value: number): void {
    if (this.length === this.cells.length) this.reserve(this.length + 1);
    this.cells[this.length++] = value;
  }

  get(index: number): number {
    return this.cells[index] as number;
  }

  /** Makes `cells` at least this long. New cells are zero. */
  reserve(size: number): void {
    if (size <= this.cells.length) return;
    const larger = new Int32Array(Math.max(size, this.cells.length * 2));
    larger.set(this.cells);
    this.cells = larger;
  }
}

const Entry = { First: 0, Second: 1, Value: 2, Width: 3 } as const;
const FIRST_CAPACITY = 1024;

/** A hash table from two integers to one that is not zero. */
export class PairMap {
  size = 0;
  private mask = 0;
  private cells = new Int32Array();

  constructor(expectedSize = 0) {
    this.reset(Math.max(FIRST_CAPACITY, 2 ** Math.ceil(Math.log2(expectedSize * 2 + 2))));
  }

  /** Zero if the pair is absent. */
  get(first: number, second: number): number {
    return this.cells[this.placeOf(first, second) + Entry.Value] as number;
  }

  /** Stores `value` unless the pair has one, and gives the one that it has now. */
  add(first: number, second: number, value: number): number {
    const { cells } = this;
    const at = this.placeOf(first, second);
    const known = cells[at + Entry.Value] as number;
    if (known !== 0) return known;
    cells[at + Entry.First] = first;
    cells[at + Entry.Second] = second;
    cells[at + Entry.Value] = value;
    if (++this.size * 2 > this.mask) this.grow();
    return value;
  }

  /** Keeps the memory, unless most of it went unused. */
  clear(): void {
    if (this.mask >= FIRST_CAPACITY * 16 && this.size * 16 < this.mask) this.reset(FIRST_CAPACITY * 8);
    else this.cells.fill(0);
    this.size = 0;
  }

  private placeOf(first: number, second: number): number {
    const { cells, mask } = this;
    const hash = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b);
    for (let slot = hash ^ (hash >>> 15); ; slot++) {
      const at = (slot & mask) * Entry.Width;
      if (cells[at + Entry.Value] === 0) return at;
      if (cells[at + Entry.First] === first && cells[at + Entry.Second] === second) return at;
    }
  }

  private reset(capacity: number): void {
    this.mask = capacity - 1;
    this.cells = new Int32Array(capacity * Entry.Width);
    this.size = 0;
  }

  private grow(): void {
    const { cells } = this;
    this.reset((this.mask + 1) * 2);
    for (let at = 0; at < cells.length; at += Entry.Width) {
      const value = cells[at + Entry.Value] as number;
      if (value !== 0) this.add(cells[at + Entry.First] as number, cells[at + Entry.Second] as number, value);
    }
  }
}

export class IntSet {
  private readonly seen = new PairMap();
  private readonly values = new IntList();

  add(value: number): void {
    const { values } = this;
    if (this.seen.add(value, 0, values.length + 1) > values.length) values.push(value);
  }

  /** Empties the set, and gives what it held in the order added. */
  take(): Int32Array {
    const taken = this.values.cells.slice(0, this.values.length);
    this.seen.clear();
    this.values.length = 0;
    return taken;
  }
}
