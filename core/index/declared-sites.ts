import type { LinkSite } from '../link/link-file.js';
import type { Vocabulary } from '../plugin/vocabulary.js';

/** The sites whose relation some plugin declares, and a sentence on the others, or ''. No tool could read those. */
export function declaredSites(sites: LinkSite[], { relations }: Vocabulary): { sites: LinkSite[]; problem: string } {
  const stray = sites.find(({ relation }) => !relations.has(relation));
  if (!stray) return { sites, problem: '' };
  return {
    sites: sites.filter(({ relation }) => relations.has(relation)),
    problem: `edges of the relation ${String(stray.relation).slice(0, 60)} are left out, as no plugin declares it`,
  };
}
