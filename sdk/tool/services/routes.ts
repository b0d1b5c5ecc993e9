/** Which routes a URL leads to. */
import type { GraphSymbol } from '../../../core/graph/symbol.js';
import { defineService } from '../../../core/plugin/service.js';

export interface Routes {
  /** The nodes of the routes that fit a URL or its path best. Without a method, those of every method. */
  serving(url: string, method?: string): GraphSymbol[];
}

export const routeService = defineService<Routes>('routes');
