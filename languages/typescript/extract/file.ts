/** The entry of the extractor: parses one file and walks it. */
import { commentText, type FileBuilder, SymbolFlag, type SyntaxNode, topScopeOf } from 'spangraph/language';
import { DECLARATION_FILE, GLOBAL_SCOPE, Member } from '../names.js';
import { declareAliases } from './aliases.js';
import { Context, Source } from './context.js';
import { withoutBareAmpersands, withoutUnparsedSyntax } from './grammar-gaps.js';
import { readStatements } from './statements.js';

const TYPED_JSDOC = /@(param|returns?|type|typedef|import)\s*\{/;

/** The first comment, unless it is a licence or belongs to the definition below it. */
function fileDoc(root: SyntaxNode): string {
  const first = root.allChildren.find((node) => node.type !== 'hash_bang_line');
  if (!first?.isComment) return '';
  const comments = [first];
  let next = first.next;
  for (
    ;
    next?.isComment && next.text.startsWith('//') && next.line === first.line + comments.length;
    next = next.next
  ) {
    comments.push(next);
  }
  const isAttached = next && !next.isComment && next.line <= (comments.at(-1) ?? first).endLine + 1;
  if (isAttached && next?.type !== 'import_statement') return '';
  const text = comments.map((comment) => commentText(comment.text)).join('\n');
  if (/copyright|licen[sc]e|^(eslint|@ts-|<reference|biome-|@jsx|@flow)/i.test(text)) return '';
  return text.replace(/^@(module|file|fileoverview)\s*/, '');
}

/** Gives the context of the file's top level. */
export async function extractFile(file: FileBuilder, dialect: string): Promise<Context> {
  // Flow's annotations are close enough to TypeScript's for its grammar.
  const grammar = dialect === 'javascript' && file.text.slice(0, 1000).includes('@flow') ? 'tsx' : dialect;
  const isTyped = grammar !== 'javascript';
  const text = isTyped ? withoutUnparsedSyntax(file.text) : file.text;
  const root = await file.parse({ name: grammar }, file.path.endsWith('sx') ? withoutBareAmpersands(text) : text);
  file.doc = fileDoc(root);
  if (file.text.startsWith('#!')) file.flags |= SymbolFlag.Entry;

  const source = new Source(file, isTyped);
  if (!isTyped && TYPED_JSDOC.test(file.text)) source.parseType = await file.snippetParser({ name: 'typescript' });
  const isAmbient = DECLARATION_FILE.test(file.path);
  const isGlobal = isAmbient && !root.child('import_statement') && !root.child('export_statement');
  const context = new Context(source, undefined, isGlobal ? GLOBAL_SCOPE : topScopeOf(file.path));
  context.isModuleLevel = true;
  readStatements(root.children, context);
  declareAliases(file, root);

  for (const name of isAmbient ? source.surface.keys() : source.exported) {
    for (const symbol of source.surface.get(name) ?? []) symbol.flags |= SymbolFlag.Exported;
  }
  if (!source.hasHiddenExports && !isAmbient && file.diagnostics.length === 0) {
    file.declare({ scope: source.exports, name: Member.Closed, form: 'variable' });
  }
  return context;
}
