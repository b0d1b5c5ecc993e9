import { UsageError } from 'spangraph/plugin';
import { type ExportContext, writeFile } from 'spangraph/tool';

export async function seed(
  { project }: ExportContext,
  { out }: { out: string | undefined },
): Promise<{ wrote: string }> {
  if (!out) throw new UsageError('a seed is not text; name its file with --out');
  const bytes = await project.seed();
  writeFile(out, [bytes]);
  return {
    wrote: `wrote ${out} (${(bytes.length / 1e6).toFixed(1)} MB); start from it with: spangraph index --seed FILE`,
  };
}
