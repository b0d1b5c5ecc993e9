/** Joins generated types to their messages, and the servers that JavaScript registers to their rpcs. */
import { type FileBuilder, FrameworkFile, pascalCase, type SymbolDraft, x } from 'spangraph/framework';
import { folded, isGeneratedPath, MESSAGES, messageScope, NEAREST, serviceScope } from './names.js';

const ACCESSOR = /^(get|set|has|clear|add(all)?)|list$/g;

function link(file: FileBuilder, relation: string, from: SymbolDraft, scope: string, name: string): void {
  file.reference(
    relation,
    x.custom(NEAREST, [x.scope(scope)], name),
    { start: from.nameStart, end: from.nameStart },
    from,
  );
}

function linkGenerated(file: FileBuilder): void {
  // A nested message is `Outer_Inner` in most languages.
  const messageIn = (name: string) => name.replace(/.*[_.]/, '');
  const around: SymbolDraft[] = [];
  for (const symbol of file.symbols.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    while ((around.at(-1)?.end ?? Infinity) <= symbol.start) around.pop();
    const owner = symbol.owner || around.findLast(({ name }) => name !== 'Builder')?.name;
    around.push(symbol);
    if (/^(class|struct|type|interface)$/.test(symbol.kind))
      link(file, 'generated_from', symbol, MESSAGES, messageIn(symbol.name));
    else if (owner) {
      const name = folded(symbol.name);
      for (const field of new Set([name, symbol.kind === 'method' ? name.replace(ACCESSOR, '') : name]))
        link(file, 'generated_from', symbol, messageScope(messageIn(owner)), field);
    }
  }
}

function linkRegistered(file: FrameworkFile): void {
  const { source } = file;
  const serves = (from: SymbolDraft, service: string | undefined, method: string) =>
    link(source, 'serves', from, serviceScope(service ?? ''), folded(method));
  for (const call of file.calls) {
    const { name, decorates } = call;
    if (name === 'GrpcMethod' && decorates)
      serves(decorates, call.text(0) ?? file.ownerOf(decorates)?.name, call.text(1) ?? pascalCase(decorates.name));
    if (name !== 'service' && name !== 'addService') continue;
    const [definition, methods] = call.written.items;
    const service = /(\w+?)(\.service)?$/.exec(definition?.node?.text ?? '')?.[1];
    for (const member of methods?.node?.children ?? []) {
      const key = member.field('name') ?? member.field('key') ?? member;
      const given = /^[\w.]*?(\w+)(\.bind\(\w+\))?$/.exec((member.field('value') ?? key).text.slice(0, 200))?.[1];
      const symbol =
        source.symbols.find(({ nameStart }) => nameStart === key.start) ??
        source.symbols.find((one) => one.name === given && /function|method/.test(one.kind));
      // Static code generators add `Service` to the name.
      for (const one of symbol ? new Set([service, service?.replace(/Service$/, '')]) : [])
        serves(symbol as SymbolDraft, one, key.text);
    }
  }
}

export function extract(source: FileBuilder): void {
  if (isGeneratedPath(source.path)) linkGenerated(source);
  else linkRegistered(FrameworkFile.of(source));
}
