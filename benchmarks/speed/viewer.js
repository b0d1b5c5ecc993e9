// Times the viewer's first answer from the start of `view`, on a finished index with no derived data.
//
//   node benchmarks/speed/viewer.js DIR
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, scratch, spangraph, usage } from '../support.js';

const [root] = process.argv.slice(2);
if (!root) usage('viewer.js DIR');
const outDir = process.env.SPANGRAPH_OUT_DIR ?? scratch();
spangraph('index', root, '--out-dir', outDir);
for (const suffix of ['', '-wal', '-shm']) rmSync(join(outDir, `cache.db${suffix}`), { force: true });

const start = performance.now();
const server = spawn(process.execPath, [CLI, 'view', root, '--out-dir', outDir, '--port', '0']);
const page = String((await once(server.stdout, 'data'))[0]).trim();
for (const path of ['/graph', '/api/graph/summary', '/api/graph?view=communities&limit=30']) {
  const response = await fetch(new URL(path, page));
  if (!response.ok) throw new Error(await response.text());
  await response.arrayBuffer();
}
console.log(`The first picture's data came after ${((performance.now() - start) / 1000).toFixed(1)} s.`);
server.kill();
