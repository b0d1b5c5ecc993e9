/** The shape of a repository, for people to read. */
import { defineService } from '../../../core/plugin/service.js';

export interface CommunityLink {
  readonly from: number;
  readonly to: number;
  readonly edges: number;
}

export interface Report {
  /** It may rest on data that is some edits old, and then says so, unless `isCurrent` is asked for. */
  markdown(options?: { isCurrent: boolean }): Promise<string>;
  /** The edges of code outside tests from one current community to another, most first. */
  communityLinks(): Promise<readonly CommunityLink[]>;
}

export const reportService = defineService<Report>('report');
