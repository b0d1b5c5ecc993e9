/** An Obsidian vault: a note for each node and each community, joined by wikilinks. */
import { append, digest, groupBy, UsageError, UserError } from 'spangraph/plugin';
import {
  type Community,
  communitiesOf,
  communitySize,
  type ExportContext,
  type GraphSymbol,
  type LinkRow,
  markdown,
  noSuchCommunity,
  Rows,
  writeFolder,
} from 'spangraph/tool';

const { bullets, chapter, code, page, plain } = markdown;

/** Obsidian itself crawls with many more. */
const MAX_NOTES = 50_000;
const MAX_NAME_BYTES = 120;
const MAX_BACKLINKS = 100;
const RESERVED = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Hands out names that are safe as files and in wikilinks, and that differ even where case is ignored. */
class NoteNames {
  private readonly taken = new Set(['index']);

  take(wanted: string, id: string): string {
    const words = wanted.normalize('NFC').replace(/[^\p{L}\p{N}_.,()-]+/gu, ' ');
    const cut = Buffer.from(words).subarray(0, MAX_NAME_BYTES).toString();
    const safe = cut.replace(/^[. ]+|[. \ufffd]+$/g, '').replace(RESERVED, '_$&') || 'unnamed';
    const name =
      this.taken.has(safe.toLowerCase()) || /\.md$/i.test(safe) ? `${safe} (${digest(id).slice(0, 8)})` : safe;
    this.taken.add(name.toLowerCase());
    return name;
  }
}

/** JSON is YAML, and with these escaped no reader finds a tag or a link in it. */
function frontMatter(fields: Record<string, string | number>): string {
  const escapeOne = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const lines = Object.entries(fields).map(
    ([name, value]) => `${name}: ${JSON.stringify(value).replace(/[<>[\]]/g, escapeOne)}`,
  );
  return ['---', ...lines, '---'].join('\n');
}

export async function obsidian(context: ExportContext, input: Record<string, unknown>): Promise<{ wrote: string }> {
  const { out, community: only } = input as { out?: string; community?: number };
  if (!out) throw new UsageError('the obsidian format is a folder of notes; name one with --out');
  const communities = await communitiesOf(context.project, context.graph, { isCurrent: true });
  const chosen = communities.list.filter(({ id }) => only === undefined || id === only);
  if (only !== undefined && chosen.length === 0) throw noSuchCommunity(only, communities.list.length);
  const count = chosen.reduce((sum, { size }) => sum + size, 0);
  if (count > MAX_NOTES)
    throw new UserError(`${count} notes are over the limit of ${MAX_NOTES}; export one community with --community ID`);

  const rows = await Rows.of(context);
  const members = groupBy(rows.symbols.values(), ({ key }) => communities.of(key));
  const names = new NoteNames();
  const titles = new Map(chosen.map(({ id, name, identity }) => [id, names.take(`Community ${name}`, identity)]));
  const symbols = chosen.flatMap(({ id }) => members.get(id) ?? []);
  const notes = new Map(symbols.map(({ id, qualifiedName }) => [id, names.take(qualifiedName, id)]));
  const [outgoing, incoming] = [new Map<string, LinkRow[]>(), new Map<string, LinkRow[]>()];
  for (const link of rows.links()) {
    if (link.confidence === 'AMBIGUOUS') continue;
    if (notes.has(link.source)) append(outgoing, link.source, link);
    if (notes.has(link.target)) append(incoming, link.target, link);
  }

  const linkTo = (id: string): string => (notes.has(id) ? `[[${notes.get(id)}]]` : code(id));
  const symbolNote = (symbol: GraphSymbol, community: number): string => {
    const { id, kind, path, startLine, endLine, qualifiedName, signature, doc } = symbol;
    const [uses, users] = [outgoing.get(id) ?? [], incoming.get(id) ?? []];
    const backlinks = users.slice(0, MAX_BACKLINKS).map(({ source, relation }) => `${linkTo(source)} ${relation} it`);
    return page(
      frontMatter({ id, kind, file: path, start_line: startLine, end_line: endLine, community }),
      `# ${plain(qualifiedName)}`,
      signature && code(signature),
      plain(doc),
      `In [[${titles.get(community)}]].`,
      chapter('Outgoing', bullets(uses.map(({ relation, target }) => `${relation} ${linkTo(target)}`))),
      chapter('Incoming', bullets(backlinks, users.length)),
    );
  };
  const communityNote = (community: Community): string =>
    page(
      `# ${plain(community.name)}`,
      `${communitySize(community)}.`,
      chapter('Key members', bullets(community.keyMembers.map((key) => linkTo(rows.symbols.get(key)?.id ?? '')))),
      chapter(
        'Files',
        bullets((members.get(community.id) ?? []).filter(({ isFile }) => isFile).map(({ id }) => linkTo(id))),
      ),
    );
  return writeFolder(out, (folder) => {
    folder.write('index.md', [page('# Communities', bullets([...titles.values()].map((title) => `[[${title}]]`)))]);
    for (const community of chosen) {
      folder.write(`communities/${titles.get(community.id)}.md`, [communityNote(community)]);
      for (const symbol of members.get(community.id) ?? [])
        folder.write(`symbols/${notes.get(symbol.id)}.md`, [symbolNote(symbol, community.id)]);
    }
  });
}
