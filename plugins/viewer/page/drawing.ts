/** Turns a scene into shapes: sizes, labels, places, and which edges to draw while nothing is selected. */
import type { ElementDefinition, Position } from 'cytoscape';
import { CO_CHANGES, CONTAINS } from '../model/atlas.js';
import type { Scene } from '../model/scene.js';
import type { SceneEdge, SceneNode } from '../model/scene-builder.js';
import { captionsOf, onOneLine, wrapped } from './labels.js';
import { type Box, layOutByForce, layOutInColumns, type Size } from './layout.js';

/** Estimates for the label's font, in pixels. */
const CHARACTER_WIDTH = 6.8;
const LINE_HEIGHT = 15;
const LABEL_MARGIN = 5;
const DIAMETERS = { community: [16, 72], file: [13, 46], symbol: [11, 34] } as const;
const OUTSIDE_DIAMETER = 20;
const LISTED_DIAMETER = 13;
/** Past this, each node keeps only its heaviest edges. The rest appear when it is selected. */
const DENSE_EDGES_PER_NODE = 2.2;
const FEW_NODES = 25;
const RELATION_INTEREST: Record<string, number> = { calls: 3, inherits: 5, implements: 5, mentions: 0.3 };

/** A node with its label. */
interface Shape extends Box {
  readonly node: SceneNode;
  readonly diameter: number;
  readonly lines: readonly string[];
  readonly side: 'below' | 'left' | 'right';
}

function diametersOf(nodes: readonly SceneNode[]): number[] {
  const measure = ({ level, size, rank }: SceneNode) => (level === 'symbol' ? rank : size);
  const largest = { community: 1, file: 1, symbol: 1 };
  for (const node of nodes) if (!node.isOutside) largest[node.level] = Math.max(largest[node.level], measure(node));
  return nodes.map((node) => {
    const [least, most] = DIAMETERS[node.level];
    return node.isOutside ? OUTSIDE_DIAMETER : least + (most - least) * Math.sqrt(measure(node) / largest[node.level]);
  });
}

/** A column of several nodes reads as a list, with each label beside its node and away from the edges. */
function shapesOf(nodes: readonly SceneNode[], hasColumns: boolean): Shape[] {
  const [captions, diameters] = [captionsOf(nodes), diametersOf(nodes)];
  const columns = nodes.map(({ column }) => column);
  return nodes.map((node, index) => {
    const isListed = hasColumns && columns.indexOf(node.column) !== columns.lastIndexOf(node.column);
    const lines = (isListed ? onOneLine : wrapped)(captions[index] as string);
    const diameter = isListed ? LISTED_DIAMETER : (diameters[index] as number);
    const textWidth = Math.max(...lines.map(({ length }) => length * CHARACTER_WIDTH));
    const width = isListed ? diameter + LABEL_MARGIN + textWidth : Math.max(diameter, textWidth);
    const height = isListed ? diameter : diameter + LABEL_MARGIN + lines.length * LINE_HEIGHT;
    const side = isListed ? ((node.column as number) <= 0 ? 'left' : 'right') : 'below';
    return { node, diameter, lines, side, x: 0, y: 0, width, height };
  });
}

/** Where the node itself stands. A listed one is at the edge of its lane. */
function centreOf({ x, y, width, height, diameter, side }: Shape): Position {
  if (side === 'below') return { x, y: y - (height - diameter) / 2 };
  return { x: x + ((width - diameter) / 2) * (side === 'left' ? 1 : -1), y };
}

function backboneOf({ nodes, edges }: Scene): ReadonlySet<SceneEdge> {
  if (edges.length <= nodes.length * DENSE_EDGES_PER_NODE) return new Set(edges);
  const usesKept = nodes.length <= FEW_NODES ? 3 : 2;
  const seen = new Map<string, number>();
  const isAmongHeaviest = (id: string, { relation }: SceneEdge) => {
    // Shared commits and sites are not comparable, so history is counted apart.
    const key = `${relation === CO_CHANGES} ${id}`;
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    return count <= (relation === CO_CHANGES ? 1 : usesKept);
  };
  const isKept = (edge: SceneEdge) =>
    edge.relation === CONTAINS || [edge.source, edge.target].map((id) => isAmongHeaviest(id, edge)).includes(true);
  // Nearly everything leads outside or names a type, so those edges come last, and calls inside the view first.
  const outside = new Set(nodes.filter(({ isOutside }) => isOutside).map(({ id }) => id));
  const interestOf = ({ source, target, relation, weight }: SceneEdge) =>
    weight * (outside.has(source) || outside.has(target) ? 0.1 : 1) * (RELATION_INTEREST[relation] ?? 1);
  return new Set(edges.toSorted((a, b) => interestOf(b) - interestOf(a)).filter(isKept));
}

/** In columns, the edges that tell the story are those from one column to the next. */
function stepsOf({ nodes, edges }: Scene): ReadonlySet<SceneEdge> {
  const columns = new Map(nodes.map(({ id, column }) => [id, column]));
  const distance = ({ source, target }: SceneEdge) => Math.abs((columns.get(source) ?? 0) - (columns.get(target) ?? 0));
  return new Set(edges.filter((edge) => distance(edge) === 1));
}

/** Each column follows the order of its nodes' neighbours in the one before, so that few edges cross. */
function columnsOf(shapes: readonly Shape[], steps: ReadonlySet<SceneEdge>): Shape[][] {
  const rows = new Map<string, number>();
  const firstRowBeside = ({ node: { id } }: Shape) =>
    Math.min(
      shapes.length,
      ...[...steps].flatMap(
        ({ source, target }) => rows.get(source === id ? target : target === id ? source : '') ?? [],
      ),
    );
  const numbers = [...new Set(shapes.map(({ node }) => node.column as number))].sort((a, b) => a - b);
  return numbers.map((number) => {
    const column = shapes
      .filter(({ node }) => node.column === number)
      .map((shape) => ({ shape, row: firstRowBeside(shape) }))
      .sort((a, b) => a.row - b.row || a.shape.node.community - b.shape.node.community);
    for (const [row, { shape }] of column.entries()) rows.set(shape.node.id, row);
    return column.map(({ shape }) => shape);
  });
}

function classesOf(flags: Record<string, boolean>): string[] {
  return Object.keys(flags).filter((name) => flags[name]);
}

export interface Drawing {
  readonly elements: ElementDefinition[];
  readonly drawnEdges: number;
}

export function drawingOf(scene: Scene, window: Size): Drawing {
  const { nodes, edges } = scene;
  const hasColumns = nodes.every(({ column }) => column !== undefined);
  const shapes = shapesOf(nodes, hasColumns);
  const drawn = hasColumns ? stepsOf(scene) : backboneOf(scene);
  // Measured against a heavy edge rather than the heaviest, which would make all others look alike.
  const fullWeight = Math.max(8, edges[Math.floor(drawn.size / 10)]?.weight ?? 0);
  const strengthOf = ({ weight }: SceneEdge) => Math.min(1, Math.sqrt(weight / fullWeight));
  if (hasColumns) {
    layOutInColumns(columnsOf(shapes, drawn), window);
  } else {
    const positions = new Map(nodes.map(({ id }, index) => [id, index]));
    const springs = [...drawn].map((edge) => ({
      from: positions.get(edge.source) as number,
      to: positions.get(edge.target) as number,
      strength: strengthOf(edge),
    }));
    layOutByForce(shapes, springs, window);
  }

  const isChain = hasColumns && shapes.every(({ side }) => side === 'below');
  const lit = new Set(nodes.filter(({ highlighted }) => highlighted > 0).map(({ id }) => id));
  const lighting = (isLit: boolean) => ({ lit: isLit, unlit: scene.highlight !== '' && !isLit });
  const nodeElements = shapes.map((shape): ElementDefinition => {
    const { node, diameter, lines, side } = shape;
    return {
      data: { id: node.id, node, size: diameter, label: lines.join('\n') },
      position: centreOf(shape),
      classes: classesOf({ [node.level]: true, [side]: true, outside: node.isOutside, ...lighting(lit.has(node.id)) }),
    };
  });
  const edgeElements = edges.map((edge, index): ElementDefinition => {
    const { source, target, relation, confidence } = edge;
    return {
      data: { id: `/edge/${index}`, source, target, relation, strength: strengthOf(edge) },
      classes: classesOf({
        minor: !drawn.has(edge),
        step: hasColumns && drawn.has(edge),
        named: isChain,
        nesting: relation === CONTAINS,
        history: relation === CO_CHANGES,
        [confidence.toLowerCase()]: true,
        ...lighting(lit.has(source) && lit.has(target)),
      }),
    };
  });
  return { elements: [...nodeElements, ...edgeElements], drawnEdges: drawn.size };
}
