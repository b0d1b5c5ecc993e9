/** Notes as text: one JSON object a line, in a fixed order, so that git shows and merges each note by itself. */
import { cached, type Registry, UserError } from 'spangraph/plugin';
import type { OwnedEntry } from 'spangraph/tool';
import { type ZodType, z } from 'zod';

const lineSchema = z.strictObject({ plugin: z.string().regex(/^(?!core:)./), key: z.string(), value: z.json() });

export class NotesText {
  private readonly schemas = new Map<string, [string, ZodType][]>();

  constructor(private readonly registry: Registry) {}

  linesOf(entries: readonly OwnedEntry[]): string[] {
    return entries
      .filter((entry) => this.schemaOf(entry))
      .map(({ owner, key, value }) => JSON.stringify({ plugin: owner, key, value }));
  }

  /** One bad line refuses the whole file, since a note of the wrong shape would spoil later answers. */
  parse(text: string, path: string): OwnedEntry[] {
    return text.split('\n').flatMap((line, index) => {
      if (!line.trim()) return [];
      const refusal = (cause: string) => new UserError(`${path}:${index + 1} ${cause}; nothing was imported`);
      if (/^(<{7}|={7}|>{7})/.test(line)) throw refusal('is the marker of a merge conflict');
      const { data } = lineSchema.safeParse(jsonOf(line));
      if (!data) throw refusal('is not a line that notes export writes');
      const entry = { owner: data.plugin, key: data.key, value: data.value };
      const checked = this.schemaOf(entry)?.safeParse(entry.value);
      if (!checked) throw refusal(`is no note that plugin ${entry.owner} shares`);
      const [issue] = checked.error?.issues ?? [];
      if (issue) throw refusal(`has a wrong ${['value', ...issue.path].join('.')} (${issue.message})`);
      return [entry];
    });
  }

  /** Undefined for a note that stays on its machine. */
  private schemaOf({ owner, key }: OwnedEntry): ZodType | undefined {
    const schemas = cached(this.schemas, owner, () => {
      const plugin = this.registry.plugins.find(({ manifest }) => manifest.name === owner);
      return Object.entries(plugin?.manifest.sharedNotes?.(z) ?? { '': z.unknown() });
    });
    return schemas.find(([prefix]) => key.startsWith(prefix))?.[1];
  }
}

function jsonOf(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
