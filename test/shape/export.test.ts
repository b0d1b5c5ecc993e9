import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli, open, saveLabels, scratch, write } from '../support.js';
import { exported, SHOP } from './shop.js';

const read = (...parts) => readFileSync(join(...parts), 'utf8');

describe('formats', async () => {
  const MARKUP = `<img src=x> "q" 'q' [[w]] \`t\` & \\u0027`;
  const root = scratch({
    ...SHOP,
    "odd & 'named' [x].test.ts": `import { log } from './log';\ntest(${JSON.stringify(MARKUP)}, () => log());\n`,
  });
  const { project } = await open(root);
  await project.withGraph((graph) => saveLabels(project, graph, { 0: MARKUP }));
  const { nodes, links } = JSON.parse(await exported(project, 'json'));
  const odd = nodes.find(({ label }) => label.startsWith('<img'));

  test('json has a community for each node, and a link for each candidate of a possible call', () => {
    expect(nodes.every(({ community }) => Number.isInteger(community))).toBe(true);
    expect(nodes.every(({ community_name }) => community_name.length > 0)).toBe(true);
    expect(links.filter(({ confidence }) => confidence === 'AMBIGUOUS')).toMatchObject([
      { source: 'shipping/fees.ts::charge', target: 'billing/model.ts::Invoice.touch', relation: 'calls', lines: [4] },
      { source: 'shipping/fees.ts::charge', target: 'shipping/model.ts::Parcel.touch', relation: 'calls', lines: [4] },
    ]);
  });

  test('names stay text in GraphML, Cypher, Mermaid and the report', async () => {
    const graphml = await exported(project, 'graphml');
    expect(graphml.match(/<node |<edge /g)).toHaveLength(nodes.length + links.length);
    expect(graphml).toContain('&lt;img src=x&gt; &quot;q&quot;');
    expect(graphml).not.toMatch(/<img|&(?!\w+;|#\d+;)/);

    const statements = (await exported(project, 'cypher')).trim().split('\n');
    expect(statements).toHaveLength(1 + nodes.length + links.length);
    for (const statement of statements)
      expect(statement.replace(/'(\\.|[^'\\])*'/g, '')).not.toMatch(/img|named|['"`\\]/);
    expect(statements.join()).not.toContain('\\u0027');

    const flow = await exported(project, 'mermaid', { symbol: odd.id, depth: 2 });
    expect(flow).toContain('n0 --> n1');
    const architecture = await exported(project, 'mermaid');
    expect(architecture).toMatch(/c\d -->\|\d+\| c\d/);
    for (const chart of [flow, architecture]) {
      expect(chart).toContain('#60;img src#61;x#62; #34;q#34;');
      expect(chart).not.toMatch(/[<`&\\]/);
    }
    expect(await exported(project, 'report')).toContain('&lt;img src\\=x&gt; "q" \'q\' \\[\\[w\\]\\] \\`t\\`');
  });

  test("a vault's links all lead to notes, and a second export keeps what a person wrote", async () => {
    const out = scratch({ 'mine.md': 'mine' });
    await exported(project, 'obsidian', { out });
    const files = readdirSync(out, { recursive: true }).filter((name) => name.endsWith('.md'));
    const titles = files.map((name) => name.replace(/^.*[\\/]|\.md$/g, ''));
    const text = files.map((name) => read(out, name)).join('\n');
    expect(readdirSync(join(out, 'symbols'))).toHaveLength(nodes.length);
    expect(titles).toEqual(expect.arrayContaining([...new Set(text.match(/(?<=\[\[).+?(?=\]\])/g))]));
    expect(read(out, 'symbols/charge.md')).toContain('- calls [[openInvoice]]');
    expect(text).not.toContain('<img');

    write(out, { 'symbols/charge.md': 'my edit' });
    rmSync(join(root, 'parity'), { recursive: true });
    expect(await exported(project, 'obsidian', { out })).toContain('moved 1 that spangraph did not write');
    expect([read(out, 'mine.md'), read(out, 'backup-1/symbols/charge.md')]).toEqual(['mine', 'my edit']);
    expect(existsSync(join(out, 'symbols/even.md'))).toBe(false);
    await expect(exported(project, 'obsidian')).rejects.toThrow('--out');
  });

  test("the graphify format backs up Graphify's own files once, and is not indexed", async () => {
    write(root, { 'graphify-out/graph.json': 'theirs' });
    await exported(project, 'graphify');
    const first = read(root, 'graphify-out/graph.json');
    expect(await exported(project, 'graphify')).not.toContain('moved');
    expect(read(root, 'graphify-out/graph.json')).toBe(first);
    expect(read(root, 'graphify-out/backup-1/graph.json')).toBe('theirs');
    expect(JSON.parse(first).nodes.map(({ label }) => label)).toEqual(expect.arrayContaining(['charge()', '.touch()']));
    expect(read(root, 'graphify-out/GRAPH_REPORT.md')).toMatch(/^# Graph Report/);
    expect(read(root, 'graphify-out/graph.html')).toMatch(/^<!doctype html>/i);

    rmSync(join(root, 'graphify-out'), { recursive: true });
    symlinkSync(scratch(), join(root, 'graphify-out'), 'junction');
    await expect(exported(project, 'graphify')).rejects.toThrow('leads outside the project');
  });

  test('a place that cannot be written gets one line', () => {
    mkdirSync(join(root, 'folder'));
    const { status, stderr } = cli(root, 'export', '--out', 'folder');
    expect([status, stderr.trim()]).toEqual([1, expect.stringMatching(/^[^\n]*cannot write folder[^\n]*$/)]);
  });
});

describe('import', () => {
  const code = (id, label, source_file, line) => ({
    id,
    label,
    file_type: 'code',
    source_file,
    source_location: `L${line}`,
    community: 4,
  });
  const THEIRS = {
    directed: false,
    nodes: [
      code('model', 'model.ts', 'billing/model.ts', 1),
      code('invoice', 'Invoice', '/home/someone/shop/billing/model.ts', 1),
      code('touch', '.touch()', 'billing\\model.ts', 1),
      code('open', 'openInvoice()', 'billing/steps.ts', 40),
      code('removed', 'removed()', 'billing/steps.ts', 3),
      { id: 'dunning', label: 'Dunning policy', file_type: 'concept', source_file: 'policy.md', source_location: null },
      {
        id: 'why',
        label: 'Invoices are immutable',
        file_type: 'rationale',
        source_file: 'billing/model.ts',
        source_location: 'L1',
      },
      null,
    ],
    edges: [
      { source: 'why', target: 'invoice', relation: 'rationale_for', confidence: 'EXTRACTED' },
      { source: 'open', target: 'dunning', relation: 'implements', confidence: 'INFERRED' },
      { source: 'dunning', target: 'touch', relation: 'calls', confidence: 'AMBIGUOUS' },
      { source: 'touch', target: 'open', relation: 'calls', confidence: 'INFERRED' },
      { source: 'why', target: 'missing', relation: 'cites' },
    ],
  };

  test('joins code, keeps prose with its edges through a rebuild, and prunes it only when asked', async () => {
    const root = scratch({
      ...SHOP,
      'policy.md': '# Policy\n',
      'graphify-out/graph.json': JSON.stringify(THEIRS),
      'graphify-out/.graphify_labels.json': '{"4": "Billing Core", "5": "Community 5"}',
    });
    const summary = JSON.parse(cli(root, 'import', 'graphify-out/graph.json', '--json').stdout);
    expect(summary).toMatchObject({ defined: 5, joined: 4, kept_nodes: 2, kept_edges: 3, labels_kept: 1 });

    const { project, text } = await open(root);
    const imported = async () =>
      JSON.parse(await exported(project, 'json'))
        .links.filter(({ source, target }) => `${source} ${target}`.includes('graphify:') || source.endsWith('.touch'))
        .map(({ source, relation, target }) => `${source} ${relation} ${target}`)
        .sort();
    const all = [
      'billing/steps.ts::openInvoice implements graphify:dunning',
      'graphify:dunning possibly_related_to billing/model.ts::Invoice.touch',
      'graphify:why rationale_for billing/model.ts::Invoice',
    ];
    await text('build', { update: false });
    expect(await imported()).toEqual(all);
    expect(await text('search', { query: 'dunning' })).toContain('Dunning policy');
    expect(await text('communities')).toContain('Billing Core');

    rmSync(join(root, 'policy.md'));
    expect(await text('prune', { dry_run: true })).toContain('would drop 1 imported nodes and 2 edges');
    expect(await imported()).toEqual(all);
    await text('prune');
    expect(await imported()).toEqual(all.slice(2));
  });

  test('refuses what is no graph', async () => {
    const { readTheirGraph } = await import('../../dist/plugins/graphify/read.js');
    const root = scratch({ 'cut.json': '{"nodes": [', 'other.json': '[]' });
    expect(() => readTheirGraph('cut.json', root)).toThrow('is not valid JSON');
    expect(() => readTheirGraph('other.json', root)).toThrow('has no "nodes"');
    expect(() => readTheirGraph('absent.json', root)).toThrow('cannot read');
  });
});
