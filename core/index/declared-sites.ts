import type { LinkSite } from '../link/link-file.js';
import type { Vocabulary } from '../plugin/vocabulary.js';
import type { LinkFailure } from '../store/link-rows.js';
import { nodeKey } from '../store/node-rows.js';

/** The sites whose relation some plugin declares, and what is lost with the others. No tool could read those. */
export function declaredSites(all: LinkSite[], { relations }: Vocabulary): { sites: LinkSite[]; loss?: LinkFailure } {
  const strays = all.filter(({ relation }) => !relations.has(relation));
  const [first] = strays;
  if (!first) return { sites: all };
  const reason = `edges of the relation ${String(first.relation).slice(0, 60)} are left out, as no plugin declares it`;
  return {
    sites: all.filter(({ relation }) => relations.has(relation)),
    loss: { reason, targets: strays.map(({ targetFile, targetSlot }) => nodeKey(targetFile, targetSlot)) },
  };
}
