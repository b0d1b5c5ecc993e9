import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { RunningBackend } from 'spangraph/backend';

type Extractor = (text: string, options: { pooling: 'mean' }) => Promise<{ data: Float32Array }>;

interface Library {
  pipeline(task: 'feature-extraction', folder: string, options: object): Promise<Extractor>;
}

export async function loadModel(options: { library: string; model: string; folder: string }): Promise<RunningBackend> {
  const { library, model, folder } = options;
  const { pipeline }: Library = createRequire(import.meta.url)(library);
  const dtype = existsSync(join(folder, 'onnx/model_quantized.onnx')) ? 'q8' : 'fp32';
  // One thread leaves the other cores to the index and to the user.
  const session = { dtype, local_files_only: true, session_options: { intraOpNumThreads: 1 } };
  const extract = await pipeline('feature-extraction', folder, session);
  return {
    model,
    // One by one: a batch is padded to its longest text, and quantizing would make a vector depend on its batch.
    async embed(texts) {
      const vectors: Float32Array[] = [];
      for (const text of texts) vectors.push((await extract(text, { pooling: 'mean' })).data);
      return vectors;
    },
  };
}
