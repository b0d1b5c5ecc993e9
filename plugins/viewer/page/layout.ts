/** Places boxes, each a node with its label, so that none overlap. It uses no chance: a URL always gives one picture. */

export interface Box {
  x: number;
  y: number;
  width: number;
  readonly height: number;
}

export interface Spring {
  readonly from: number;
  readonly to: number;
  /** From 0 to 1. */
  readonly strength: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

const GAP = 10;
const GOLDEN_ANGLE = 2.399963;
/** How many times the area of its boxes a picture takes: as little as it must to fit, and never more than it needs. */
const AIRINESS = { least: 1.35, most: 6 };
const EVENNESS = 0.6;
/** In windows. */
const MAX_COLUMN_HEIGHT = 1.5;
/** Rounds times pairs of boxes: larger scenes get fewer rounds. */
const PAIR_BUDGET = 40_000_000;

function roundsFor(count: number): number {
  return Math.max(3, Math.min(300, Math.floor(PAIR_BUDGET / (count * count))));
}

function eachPair<One>(all: readonly One[], visit: (a: One, b: One) => void): void {
  for (let first = 0; first < all.length; first++) {
    for (let second = first + 1; second < all.length; second++) visit(all[first] as One, all[second] as One);
  }
}

/** Springs pull, all boxes repel, and gravity keeps the unconnected ones near. The unit is the length of an edge. */
function settle(boxes: readonly Box[], springs: readonly Spring[]): void {
  const bodies = boxes.map((_, index) => {
    const [radius, angle] = [Math.sqrt(index) * 0.7, index * GOLDEN_ANGLE];
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle), forceX: 0, forceY: 0 };
  });
  type Body = (typeof bodies)[number];
  const push = (a: Body, b: Body, force: number) => {
    const [x, y] = [(a.x - b.x) * force, (a.y - b.y) * force];
    a.forceX += x;
    a.forceY += y;
    b.forceX -= x;
    b.forceY -= y;
  };
  const squaredDistance = (a: Body, b: Body) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + 0.001;
  const rounds = roundsFor(boxes.length);
  for (let round = 0; round < rounds; round++) {
    for (const body of bodies) [body.forceX, body.forceY] = [-body.x, -body.y];
    eachPair(bodies, (a, b) => push(a, b, 1 / squaredDistance(a, b)));
    for (const { from, to, strength } of springs) {
      const [a, b] = [bodies[from] as Body, bodies[to] as Body];
      push(a, b, -Math.sqrt(squaredDistance(a, b)) * (0.15 + 0.6 * strength));
    }
    const heat = 1.5 * (1 - round / rounds) ** 2 + 0.01;
    for (const body of bodies) {
      const step = Math.min(0.2, heat / (Math.hypot(body.forceX, body.forceY) || 1));
      body.x += body.forceX * step;
      body.y += body.forceY * step;
    }
  }
  for (const [index, { x, y }] of bodies.entries()) Object.assign(boxes[index] as Box, { x, y });
}

/** Spacing is partly by order alone, or a few stray boxes would squeeze the rest into the middle. */
function stretch(boxes: readonly Box[], axis: 'x' | 'y', length: number): void {
  const sorted = boxes.toSorted((a, b) => a[axis] - b[axis]);
  const [low = 0, high = 0] = [sorted[0]?.[axis], sorted.at(-1)?.[axis]];
  for (const [order, box] of sorted.entries()) {
    const [byPlace, byOrder] = [(box[axis] - low) / (high - low || 1), order / (boxes.length - 1 || 1)];
    box[axis] = (byPlace * (1 - EVENNESS) + byOrder * EVENNESS) * length;
  }
}

function separate(boxes: readonly Box[]): void {
  let hasMoved = true;
  for (let round = roundsFor(boxes.length); hasMoved && round > 0; round--) {
    hasMoved = false;
    eachPair(boxes, (a, b) => {
      const overlapX = (a.width + b.width) / 2 + GAP - Math.abs(a.x - b.x);
      const overlapY = (a.height + b.height) / 2 + GAP - Math.abs(a.y - b.y);
      if (overlapX <= 0 || overlapY <= 0) return;
      const axis = overlapX < overlapY ? 'x' : 'y';
      const shift = (Math.min(overlapX, overlapY) / 2 + 0.5) * (a[axis] < b[axis] ? -1 : 1);
      a[axis] += shift;
      b[axis] -= shift;
      hasMoved = true;
    });
  }
}

export function layOutByForce(boxes: readonly Box[], springs: readonly Spring[], window: Size): void {
  settle(boxes, springs);
  const covered = boxes.reduce((sum, { width, height }) => sum + (width + GAP) * (height + GAP), 0);
  // A few nodes spread out, but not into the far corners.
  const area = Math.max(
    covered * AIRINESS.least,
    Math.min(covered * AIRINESS.most, window.width * window.height * 0.75),
  );
  const width = Math.sqrt((area * window.width) / window.height);
  stretch(boxes, 'x', width);
  stretch(boxes, 'y', area / width);
  separate(boxes);
}

/** Columns from left to right, whose boxes all get the width of the widest. A very tall one is dealt into lanes. */
export function layOutInColumns(columns: readonly (readonly Box[])[], window: Size): void {
  const gap = Math.max(30, window.width / Math.max(3, columns.length) ** 2);
  let left = 0;
  for (const column of columns) {
    const width = Math.max(...column.map((box) => box.width));
    const rowHeight = Math.max(...column.map((box) => box.height)) + GAP;
    const lanes = Math.ceil(Math.sqrt((column.length * rowHeight) / (window.height * MAX_COLUMN_HEIGHT)));
    // Lanes are staggered, and a short column is loosened.
    const step = Math.max(rowHeight / lanes, Math.min(rowHeight * 2, (window.height * 0.8) / column.length));
    for (const [index, box] of column.entries()) {
      box.width = width;
      box.x = left + (index % lanes) * (width + GAP) + width / 2;
      box.y = (index - (column.length - 1) / 2) * step;
    }
    left += lanes * (width + GAP) + gap;
  }
}
