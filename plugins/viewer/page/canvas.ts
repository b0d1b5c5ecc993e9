/** The picture itself, drawn by cytoscape. */
import cytoscape, { type Core, type EventObject, type NodeSingular } from 'cytoscape';
import type { Item } from '../model/items.js';
import type { Scene } from '../model/scene.js';
import { canvasStyle } from './canvas-style.js';
import { drawingOf } from './drawing.js';
import type { State, Store } from './state.js';

const PADDING = 28;
const MAX_FITTED_ZOOM = 1.2;
/** Labels are 10 pixels high at this zoom. */
const MIN_LEGIBLE_ZOOM = 0.8;

const itemOf = (node: NodeSingular): Item => node.data('node');

/** How far to move a stretch so that it leaves no room unused at either end of the window. */
function shiftToFill(start: number, end: number, room: number): number {
  if (end - start <= room) return (room - start - end) / 2;
  return Math.min(0, PADDING - start) + Math.max(0, room - PADDING - end);
}

export class Canvas {
  private readonly cy: Core;
  private selected = '';
  /** What the picture is about, or its most important node. */
  private subject = '';
  private hasHighlight = false;

  constructor(container: HTMLElement, store: Store) {
    this.cy = cytoscape({ container, minZoom: 0.05, maxZoom: 4, autounselectify: true, boxSelectionEnabled: false });
    this.cy.on('tap', ({ target }: EventObject) => store.select(target === this.cy ? undefined : itemOf(target)));
    this.cy.on('dbltap', 'node', ({ target }: EventObject) => store.open(itemOf(target)));
    this.cy.on('mouseover', 'node', ({ target }: EventObject) => {
      container.title = itemOf(target).label;
      container.style.cursor = 'pointer';
    });
    this.cy.on('mouseout', 'node', () => {
      container.title = '';
      container.style.cursor = '';
    });
    this.cy.on('resize', () => this.frame());
  }

  /** Gives how many edges it draws while nothing is selected. After an edit, the same nodes stay where they are. */
  show(scene: Scene, isSameView: boolean): number {
    // The flow view hides the canvas, which then has no size.
    if (this.cy.width() === 0) this.cy.resize();
    const size = { width: Math.max(300, this.cy.width()), height: Math.max(300, this.cy.height()) };
    const { elements, drawnEdges } = drawingOf(scene, size);
    const places = new Map(this.cy.nodes().map((node) => [node.id(), { ...node.position() }] as const));
    const stays = isSameView && scene.nodes.every(({ id }) => places.has(id));
    this.hasHighlight = scene.highlight !== '';
    this.subject = scene.nodes[0]?.id ?? '';
    this.cy.batch(() => {
      this.cy.elements().remove();
      this.cy.add(stays ? elements.map((one) => ({ ...one, position: places.get(one.data.id ?? '') })) : elements);
    });
    if (!stays) this.frame();
    return drawnEdges;
  }

  restyle(colour: State['colour']): void {
    this.cy.style(canvasStyle(colour));
  }

  /** Brings out a node and its edges, if it is drawn. */
  select(id: string): void {
    this.selected = id;
    const node = this.cy.getElementById(id);
    this.cy.batch(() => {
      this.cy.elements().removeClass('chosen near far');
      if (node.empty()) return;
      node.addClass('chosen').connectedEdges().addClass('near');
      if (!this.hasHighlight) this.cy.elements().difference(node.closedNeighborhood()).addClass('far');
    });
  }

  fit(): void {
    this.cy.fit(undefined, PADDING);
    if (this.cy.zoom() <= MAX_FITTED_ZOOM) return;
    this.cy.zoom(MAX_FITTED_ZOOM);
    this.cy.center();
  }

  /** Fits the picture if its labels stay legible, and otherwise shows as much as it can around its subject. */
  private frame(): void {
    this.fit();
    if (this.cy.zoom() >= MIN_LEGIBLE_ZOOM) return;
    this.cy.zoom(MIN_LEGIBLE_ZOOM);
    this.cy.center(this.cy.getElementById(this.subject));
    const { x1, x2, y1, y2 } = this.cy.nodes().renderedBoundingBox();
    this.cy.panBy({ x: shiftToFill(x1, x2, this.cy.width()), y: shiftToFill(y1, y2, this.cy.height()) });
  }

  zoomBy(factor: number): void {
    const renderedPosition = { x: this.cy.width() / 2, y: this.cy.height() / 2 };
    this.cy.zoom({ level: this.cy.zoom() * factor, renderedPosition });
  }

  /** The nearest node in a direction from the selected one, or the first node. It is brought into the window. */
  step(directionX: number, directionY: number): Item | undefined {
    const current = this.cy.getElementById(this.selected);
    const cost = (node: NodeSingular) => {
      const [x, y] = [node.position('x') - current.position('x'), node.position('y') - current.position('y')];
      const along = x * directionX + y * directionY;
      return along > 0 ? along + 2 * Math.abs(x * directionY - y * directionX) : Number.POSITIVE_INFINITY;
    };
    const nodes = this.cy.nodes().toArray();
    const [next] = current.empty()
      ? nodes
      : nodes.filter((node) => Number.isFinite(cost(node))).sort((a, b) => cost(a) - cost(b));
    if (!next) return undefined;
    const { x, y } = next.renderedPosition();
    if (x < 0 || y < 0 || x > this.cy.width() || y > this.cy.height()) this.cy.center(next);
    return itemOf(next);
  }
}
