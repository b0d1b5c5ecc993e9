/** What search knows of one file's symbols, gathered in the worker. */
import { CALLABLE_KINDS, type Outline, type OutlineEntry } from '../extract/outline.js';
import { FILE_SLOT, SymbolFlag, type SymbolRecord } from '../facts/facts.js';
import { fileNameOf, folderOf } from '../util/paths.js';
import { Gatherer, type Searchable, type SearchRecord } from './gatherer.js';

let spare: Gatherer | undefined;

function gather(symbols: readonly Searchable[], isGenerated: boolean): SearchRecord {
  // One that fails midway holds half a file, so it is handed back only at the end.
  const gatherer = spare ?? new Gatherer();
  spare = undefined;
  for (const symbol of symbols) gatherer.add(symbol);
  const record = gatherer.finish(isGenerated);
  if (!gatherer.isFull) spare = gatherer;
  return record;
}

function ownerOf({ draft, parent }: OutlineEntry): string {
  return draft.owner || (parent && !CALLABLE_KINDS.has(parent.draft.kind) ? parent.name : '');
}

export function searchRecordOf(path: string, text: string, outline: Outline, isGenerated: boolean): SearchRecord {
  const file = {
    slot: FILE_SLOT,
    kind: 'file',
    isTest: false,
    name: fileNameOf(path).replace(/(?<=.)\.\w+$/, ''),
    isNameHeading: false,
    owner: folderOf(path),
    doc: '',
    text,
    stretches: [] as number[],
  };
  const symbols = [file];
  for (const entry of outline.entries) {
    symbols.push({
      slot: entry.slot,
      kind: entry.draft.kind,
      isTest: (entry.flags & SymbolFlag.Test) !== 0,
      name: entry.name,
      isNameHeading: true,
      owner: ownerOf(entry),
      doc: entry.draft.doc,
      text,
      stretches: [],
    });
  }
  outline.forEachStretch(text.length, (start, end, owner) => {
    symbols[owner ? owner.index + 1 : 0]?.stretches.push(start, end);
  });
  return gather(symbols, isGenerated);
}

/** The same for the nodes of a link pass, which have no text of their own but their name, signature and doc. */
export function searchRecordOfNodes(nodes: readonly SymbolRecord[]): SearchRecord {
  const symbols = nodes.map(({ slot, kind, flags, name, signature, doc }) => {
    const text = `${name} ${signature} ${doc}`;
    const isTest = (flags & SymbolFlag.Test) !== 0;
    return { slot, kind, isTest, name, isNameHeading: true, owner: '', doc, text, stretches: [0, text.length] };
  });
  return gather(symbols, false);
}
