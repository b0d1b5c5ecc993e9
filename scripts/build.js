// Compiles the source into dist/, joins its modules, and copies the folders that are data: preludes and assets.
// With --quick it checks no types and joins nothing, which is enough to run a test.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';

process.chdir(join(import.meta.dirname, '..'));
rmSync('dist', { recursive: true, force: true });

const compiler = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin', 'tsc');
const isQuick = process.argv.includes('--quick');
const flags = isQuick ? ['--noCheck', '--declaration', 'false'] : process.argv.slice(2);
const { status } = spawnSync(process.execPath, [compiler, ...flags], { stdio: 'inherit' });

const pluginFolders = ['plugins', 'languages', 'frameworks', 'backends'].filter(existsSync);
if (status === 0 && !isQuick) await (await import('./bundle.js')).bundle(pluginFolders);

for (const root of pluginFolders) {
  for (const entry of readdirSync(root, { recursive: true })) {
    if (!['prelude', 'assets'].includes(basename(entry))) continue;
    cpSync(join(root, entry), join('dist', root, entry), { recursive: true });
  }
}

// An index remembers the code that built it, and is rebuilt when that changes.
const fingerprint = createHash('sha256').update(readFileSync('package.json'));
for (const entry of readdirSync('dist', { recursive: true }).sort()) {
  const path = join('dist', entry);
  if (statSync(path).isFile()) fingerprint.update(readFileSync(path));
}
writeFileSync('dist/fingerprint', fingerprint.digest('hex'));

if (existsSync('dist/cli.js')) chmodSync('dist/cli.js', 0o755);
process.exit(status ?? 1);
