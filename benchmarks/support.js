// What the benchmarks share: the built command, scratch folders, and an MCP client on stdio.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));

let base;

/** A new folder, removed at exit. */
export function scratch() {
  if (!base) {
    base = mkdtempSync(join(tmpdir(), 'spangraph-benchmark-'));
    process.on('exit', () => rmSync(base, { recursive: true, force: true }));
  }
  return mkdtempSync(join(base, 'run-'));
}

/** Writes texts by path into a folder, and gives the folder. */
export function writeFiles(root, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

export function usage(text) {
  console.error(`usage: ${text}`);
  process.exit(2);
}

const run = (program, args) =>
  execFileSync(program, args, { encoding: 'utf8', maxBuffer: 1 << 30, stdio: ['ignore', 'pipe', 'pipe'] });
export const spangraph = (...args) => run(process.execPath, [CLI, ...args]);
export const git = (root, ...args) => run('git', ['-C', root, ...args]).trim();

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function table(header, rows) {
  return [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

/** Starts `spangraph serve` under the SDK's client. */
export async function serve(...args) {
  const { Client } = await import('@modelcontextprotocol/sdk/client/index.js');
  const { StdioClientTransport } = await import('@modelcontextprotocol/sdk/client/stdio.js');
  const client = new Client({ name: 'benchmark', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'serve', ...args], stderr: 'ignore' }),
  );
  const text = async (name, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input }, undefined, { timeout: 900_000 });
    if (isError) throw new Error(`${name}: ${content[0].text}`);
    return content[0].text;
  };
  return {
    text,
    json: async (name, input) => JSON.parse(await text(name, { ...input, as_json: true })),
    close: () => client.close(),
  };
}
