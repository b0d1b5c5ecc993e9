/** What the MCP server would offer an agent, for whoever writes instructions about it. */
import type { Configuration } from '../../../core/config/configure.js';
import { defineService } from '../../../core/plugin/service.js';

export interface ToolOffer {
  /** By tool name: when to use that tool, and instead of what. */
  readonly habits: Readonly<Record<string, string>>;
  /** Sentences that say when an answer needs no grep after it. */
  readonly assurances: readonly string[];
  has(tool: string): boolean;
  /** The name under which agents see a tool. */
  nameOf(tool: string): string;
}

export interface ToolServer {
  /** `toolset` holds names of toolsets and of tools. */
  offer(configuration: Configuration, toolset: string[]): ToolOffer;
}

export const serverService = defineService<ToolServer>('server');
