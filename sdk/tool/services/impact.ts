/** What a change to some symbols reaches. */
import type { Site } from '../../../core/graph/site.js';
import type { GraphSymbol, IndexedFile } from '../../../core/graph/symbol.js';
import { defineService } from '../../../core/plugin/service.js';

export interface Reached {
  readonly key: number;
  readonly hops: number;
  /** The site that it was reached by. */
  readonly site: Site;
  /** The site names an overridden method, so it only may run this override. */
  readonly dispatchesTo?: GraphSymbol;
}

export interface Reach {
  /** Nearest first. */
  readonly reached: readonly Reached[];
  /** There is more beyond the last hop. */
  readonly goesOn: boolean;
  /** The keys of the receivers whose senders were left out, since each receiver hands its work to one of many. */
  readonly stops?: readonly number[];
}

export interface ReachOptions {
  readonly direction: 'dependents' | 'dependencies';
  readonly depth: number;
  /** A site is followed if it is one of these relations or groups of them, or if there are none. */
  readonly filters?: readonly string[];
}

export interface RankedTest {
  readonly file: IndexedFile;
  readonly hops: number;
  readonly isGuess: boolean;
  /** The tests in it that were reached, nearest first. None, if only its set-up or its imports were. */
  readonly tests: readonly GraphSymbol[];
}

export interface Exercisers {
  /** Best first. */
  readonly tests: readonly RankedTest[];
  readonly routes: readonly GraphSymbol[];
  /** The other entry points, such as pages and jobs. */
  readonly entries?: readonly GraphSymbol[];
  /** So much depends on the symbols that the search stopped, and further tests and routes may reach them. */
  readonly isCut: boolean;
}

export interface Impact {
  /** Walks hop by hop. A type or a file is used through its members, so start from `withMembers` of it. */
  reach(starts: readonly GraphSymbol[], options: ReachOptions): Reach;
  /** The tests and routes that run these symbols. */
  exercisersOf(starts: readonly GraphSymbol[]): Exercisers;
  /** The command lines that run these tests. */
  testCommands(tests: readonly RankedTest[]): Promise<string[]>;
}

export const impactService = defineService<Impact>('impact');
