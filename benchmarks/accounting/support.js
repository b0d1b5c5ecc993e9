// What the accounting benchmarks share: a project with its index elsewhere, and a seeded sample of its symbols.
import { openProject } from '../../dist/index.js';
import { writtenName } from '../../dist/sdk/tool/index.js';
import { shuffled } from '../changes/support.js';
import { scratch } from '../support.js';

const SAMPLES = 200;

export async function openWithSample(root, { seed = 1, isServer = false } = {}) {
  const outDir = process.env.SPANGRAPH_OUT_DIR ?? scratch();
  const project = await openProject(root, { settings: { outDir }, isServer });
  await project.sync();
  const sample = await project.withGraph((graph) => {
    const named = [...graph.allSymbols()].filter(
      (one) => one.file.category === 'code' && !one.isFile && writtenName(one),
    );
    return shuffled(named, seed)
      .slice(0, SAMPLES)
      .map((symbol) => ({ id: symbol.id, name: writtenName(symbol) }));
  });
  return { project, sample };
}
