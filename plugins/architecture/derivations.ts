/** The whole-graph data behind this plugin's answers. The code that computes it loads on first use. */
import type { Derivation } from 'spangraph/tool';
import type { Doubts } from './possible.js';
import type { Shape } from './shape.js';
import type { Tangles } from './tangles.js';

export const shapeDerivation: Derivation<Shape> = {
  name: 'shape',
  compute: async (context) => (await import('./shape.js')).computeShape(context),
};

export const tanglesDerivation: Derivation<Tangles> = {
  name: 'tangles',
  compute: async ({ graph }) => (await import('./tangles.js')).computeTangles(graph),
};

export const doubtsDerivation: Derivation<Doubts> = {
  name: 'doubts',
  compute: async ({ graph }) => (await import('./possible.js')).computeDoubts(graph),
};
