import { type Derivation, defineTool, type Graph, line, section } from 'spangraph/tool';

const MAX_EXAMPLES = 200;

interface Finding {
  count: number;
  readonly examples: string[];
}

type Findings = Record<'dangling' | 'duplicate' | 'self' | 'orphans' | 'storage', Finding>;

function inspect(graph: Graph): Findings {
  const { keys, parents, sources, targets, relations, relationNames } = graph.topology();
  const none = (): Finding => ({ count: 0, examples: [] });
  const problems = graph.integrityProblems();
  const findings = {
    dangling: none(),
    duplicate: none(),
    self: none(),
    orphans: none(),
    storage: { count: problems.length, examples: problems },
  };
  const note = (finding: Finding, describe: () => string) => {
    if (finding.count++ < MAX_EXAMPLES) finding.examples.push(describe());
  };
  const idAt = (position: number) => graph.symbol(keys[position] ?? -1)?.id ?? '(missing)';
  const isLinked = new Uint8Array(keys.length);
  const loops = new Set<number>();
  sources.forEach((source, site) => {
    const target = targets[site] as number;
    const describe = () => `${idAt(source)} ${relationNames[relations[site] as number]} ${idAt(target)}`;
    if (source < 0 || target < 0) {
      note(findings.dangling, describe);
      return;
    }
    if (source === target && !loops.has(source)) note(findings.self, describe);
    if (source === target) loops.add(source);
    isLinked[source] = 1;
    isLinked[target] = 1;
  });
  for (const parent of parents) if (parent >= 0) isLinked[parent] = 1;
  parents.forEach((parent, position) => {
    if (parent < 0 && !isLinked[position]) note(findings.orphans, () => idAt(position));
  });
  // Sites are grouped into edges when read, so the only way to a duplicate edge is two nodes with one id.
  const ids = new Set<string>();
  for (const { id } of graph.allSymbols()) {
    if (ids.has(id)) note(findings.duplicate, () => id);
    ids.add(id);
  }
  for (const { examples } of Object.values(findings)) examples.sort();
  return findings;
}

export const validation: Derivation<Findings> = { name: 'validation', compute: ({ graph }) => inspect(graph) };

export const validate = defineTool({
  name: 'validate',
  title: 'Check the graph',
  description: 'Finds dangling, duplicate and self edges, and orphans.',
  input: {},
  defaultBudget: 600,
  async run({ project, graph }) {
    const { dangling, duplicate, self, orphans, storage } = await project.derive(validation, graph, {
      isCurrent: true,
    });
    const isValid = dangling.count + duplicate.count + storage.count === 0;
    const list = ({ count, examples }: Finding, title: string) => section(examples, String, { title, total: count });
    const counts = `${dangling.count} dangling, ${duplicate.count} duplicate, ${self.count} self edges, ${orphans.count} orphans`;
    return {
      valid: line(`${isValid ? 'valid' : 'INVALID; run build with update false'}: ${counts}`, isValid),
      storage: list(storage, 'storage'),
      dangling: list(dangling, 'dangling'),
      duplicate: list(duplicate, 'duplicate'),
      self_edges: list(self, 'self edges (recursion)'),
      orphans: list(orphans, 'orphans (no edge at all)'),
    };
  },
});
