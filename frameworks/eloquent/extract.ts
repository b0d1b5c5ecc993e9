import { type FileBuilder, FrameworkFile } from 'spangraph/framework';
import { ModelReader } from './models.js';
import { readQuery } from './queries.js';

const TYPES = new Set(['class_declaration', 'trait_declaration']);
/** A model may extend another without naming Eloquent, but then it stands among the models. */
const MAY_HOLD_MODELS = /\\Eloquent\\|\\Foundation\\Auth\\User\b|^namespace .*\\Models\b/m;

export function extract(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  for (const node of MAY_HOLD_MODELS.test(source.text) ? (source.root?.descendants(TYPES) ?? []) : []) {
    const type = file.declarationAt(node.field('name')?.start ?? -1);
    if (type) new ModelReader(file, node, type).read();
  }
  for (const call of file.calls) readQuery(source, call);
}
