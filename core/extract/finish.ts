/** Turns an extractor's drafts into flat records. */
import { Trait } from '../facts/declaration.js';
import { FILE_SLOT, type LinkFacts, NO_SLOT, SymbolFlag, type SymbolRecord } from '../facts/facts.js';
import { fileNameOf } from '../util/paths.js';
import type { FileBuilder } from './file-builder.js';
import { cleanLabel, type Outline, type OutlineEntry } from './outline.js';
import type { Structure } from './structure.js';

const MAX_DOC = 400;

function firstParagraph(doc: string): string {
  if (!doc) return '';
  const paragraph =
    doc
      .trim()
      .slice(0, MAX_DOC * 2)
      .split(/\n\s*\n/, 1)[0] ?? '';
  return paragraph.replace(/[\s\p{Cc}]+/gu, ' ').slice(0, MAX_DOC);
}

/** The last line that holds any of the symbol: some grammars end a node after its trailing blank lines. */
function lastLine(file: FileBuilder, start: number, end: number): number {
  let last = Math.min(end, file.text.length) - 1;
  while (last > start && file.text.charCodeAt(last) <= 32) last--;
  return file.lines.lineAt(Math.max(start, last));
}

/** A field that a method assigns stands inside that method, but belongs to the type around it. */
function holderOf(owner: string, parent: OutlineEntry | undefined): OutlineEntry | undefined {
  let outer = owner ? parent : undefined;
  while (outer && outer.name !== owner) outer = outer.parent;
  return outer ?? parent;
}

/** The file's own node, and then its symbols. */
export function symbolRecords(file: FileBuilder, outline: Outline, structure: Structure): SymbolRecord[] {
  const { lines } = file;
  const own = {
    slot: FILE_SLOT,
    localId: '',
    name: cleanLabel(fileNameOf(file.path)),
    kind: 'file',
    startLine: 1,
    endLine: lines.count,
    line: 1,
    parent: NO_SLOT,
    flags: file.flags | (file.isTest ? SymbolFlag.Test : 0),
    signature: '',
    doc: firstParagraph(file.doc),
    structure: structure.file,
  };
  const symbols = outline.entries.map(({ draft, index, parent, name, flags, localId, slot }) => ({
    slot,
    localId,
    name,
    kind: draft.kind,
    startLine: lines.lineAt(draft.start),
    endLine: lastLine(file, draft.start, draft.end),
    line: lines.lineAt(draft.nameStart),
    parent: holderOf(draft.owner, parent)?.slot ?? FILE_SLOT,
    flags,
    signature: draft.decorators + draft.signature,
    doc: firstParagraph(draft.doc),
    structure: structure.symbols[index] as number,
  }));
  return [own, ...symbols];
}

export function linkFacts(file: FileBuilder, outline: Outline): LinkFacts {
  const declarations = file.declarations.map((draft) => {
    const entry = outline.of(draft.symbol);
    const { scope, name, form, space, members, type, typeParameters, supertypes, tag } = draft;
    const traits = draft.traits | (entry && entry.flags & SymbolFlag.Test ? Trait.Test : 0);
    return {
      scope,
      name,
      form,
      space,
      traits,
      members,
      type,
      typeParameters,
      supertypes,
      tag,
      slot: entry?.slot ?? NO_SLOT,
    };
  });
  const references = (file.isPrelude ? [] : file.references).map(({ relation, expr, at, from }) => {
    const owner = outline.of(from) ?? outline.at(at.start);
    const line = file.lines.lineAt(at.start);
    return { relation, expr, line, from: owner?.slot ?? FILE_SLOT, test: owner?.test?.slot ?? NO_SLOT };
  });
  const findings = file.findings.map(({ channel, at, data, exprs, from }) => ({
    channel,
    line: file.lines.lineAt(at.start),
    from: (outline.of(from) ?? outline.at(at.start))?.slot ?? FILE_SLOT,
    data: JSON.stringify(data ?? null),
    exprs: exprs ?? [],
  }));
  return { declarations, references, findings, holdings: file.isTest || file.isPrelude ? [] : file.holdings };
}
