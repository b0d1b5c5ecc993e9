/** Internals that `spangraph/plugin` has published. They keep working, but a new plugin has no need of them. */

export type {
  /** @deprecated This is internal. */
  Decoration,
  /** @deprecated This is internal. */
  FindingDraft,
  /** @deprecated This is internal. */
  ReferenceDraft,
} from '../../core/extract/drafts.js';
export type {
  /** @deprecated This is internal. */
  ExtractedFacts,
} from '../../core/extract/extracted.js';
export type {
  /** @deprecated This is internal. */
  Declaration,
} from '../../core/facts/declaration.js';
export {
  /** @deprecated This is internal. */
  PRELUDE_FOLDER,
} from '../../core/link/catalog.js';
export {
  /** @deprecated This is internal. */
  traced,
} from '../../core/link/values.js';
export {
  /** @deprecated This is internal. */
  splitNul,
} from '../../core/scan/git.js';
export {
  /** @deprecated Use `requestsChannel` of `spangraph/framework`. */
  REQUESTS_CHANNEL,
  /** @deprecated Use `routesChannel` of `spangraph/framework`. */
  ROUTES_CHANNEL,
} from '../framework/http.js';
