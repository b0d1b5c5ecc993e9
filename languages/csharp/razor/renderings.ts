/** Which view an action, a page model or another view renders. A view states its model, so no variables pass. */
import { type Call, type FileBuilder, FrameworkFile, renders, type SymbolDraft } from 'spangraph/framework';
import { foldersAbove, joinPath } from 'spangraph/plugin';

const RENDERS_VIEW = /^((Partial)?View|(Render)?Partial(Async)?)$/;
const HANDLER = /^On(Get|Post|Put|Patch|Delete)/;

function withoutExtension(path: string): string {
  return path.replace(/\.cshtml(\.cs)?$/, '');
}

/** A view is known by its whole path, and by that from its `Views` or `Pages` folder on. */
export function templateNamesOf(path: string): string[] {
  const stem = withoutExtension(path);
  return [...new Set([stem, /^(?:.*\/)?((?:Views|Pages)\/.*)/.exec(stem)?.[1] ?? stem])];
}

/** `folders` are those that are searched before the shared ones. */
function namesFor(written: string, folders: readonly string[]): string[] {
  const name = withoutExtension(written);
  if (/^~?\//.test(name)) return [name.replace(/^~?\/(Areas\/\w+\/)?/, '')];
  return [...folders, 'Pages/Shared', 'Views/Shared'].map((folder) => joinPath(folder, name));
}

function readCall({ source }: FrameworkFile, call: Call): void {
  const around = source.symbols.filter(({ start, end }) => start <= call.start && call.start < end);
  const owner = around.findLast(({ kind }) => kind === 'class')?.name ?? '';
  const isViewComponent = owner !== '' && (owner.endsWith('ViewComponent') || /\bViewComponent\b/.test(source.text));
  const folders = owner.endsWith('Controller')
    ? [`Views/${owner.replace(/Controller$/, '')}`]
    : isViewComponent
      ? ['Views', 'Pages'].map((root) => `${root}/Shared/Components/${owner.replace(/ViewComponent$/, '')}`)
      : foldersAbove(source.path);
  const action = around.findLast(({ kind }) => kind === 'method')?.name.replace(/Async$/, '');
  const usual = call.name.endsWith('View') ? (isViewComponent ? 'Default' : action) : undefined;
  const name = call.text(0, 'viewName') ?? usual;
  if (name)
    renders(source, {
      names: namesFor(name, folders),
      at: call.node.descendants('string_literal_content')[0] ?? call.node,
    });
}

function isHandler({ kind, name }: SymbolDraft): boolean {
  return kind === 'method' && HANDLER.test(name);
}

export function readRenderings(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  const { path, text } = source;
  for (const call of file.calls) if (RENDERS_VIEW.test(call.name)) readCall(file, call);
  for (const from of path.endsWith('.cshtml.cs') ? source.symbols.filter(isHandler) : []) {
    renders(source, { names: [withoutExtension(path)], at: { start: from.nameStart, end: from.nameStart }, from });
  }
  const layout = path.endsWith('.cshtml') ? /\bLayout\s*=\s*"([^"]+)"/.exec(text) : null;
  if (layout?.[1])
    renders(source, { names: namesFor(layout[1], foldersAbove(path)), at: { start: layout.index, end: layout.index } });
}
