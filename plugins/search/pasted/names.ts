/** From the name of an environment variable, a setting or an event to where it is read, sent and received. */
import { literally } from 'spangraph/plugin';
import { matchSymbols, type TextMatch } from 'spangraph/tool';
import { matchAt, type Texts, Tier, tierOf } from './lines.js';

/** A name on more lines than this is an ordinary one, and `callers` is the tool for it. */
const MAX_LINES = 60;
const VARIABLE = /^[A-Z][A-Z\d]*(_+[A-Z\d]+)+$|^\w+__\w+$/;
/** A function this short that holds the text only hands it out. */
const MAX_GETTER_LINES = 4;

const whole = (pattern: string, flags = ''): RegExp => new RegExp(`(?<![\\w-])${pattern}(?![\\w-])`, `g${flags}`);

/** Libraries for settings read `APP_BASE_URL` as `base-url`, `baseUrl` or `app.base.url`. */
function underOtherSpellings(texts: Texts, variable: string, known: readonly TextMatch[]): TextMatch[] {
  const parts = variable.split(/_+/);
  for (const start of parts.keys()) {
    const [prefix, rest] = [parts.slice(0, start), parts.slice(start)];
    const files = texts
      .sourceHolding(rest.join(' '), rest.join('_'))
      .filter((one) => known.every(({ file }) => file !== one));
    const spelled = rest.join('[._:-]*');
    const through = `the setting ${rest.join('_').toLowerCase()}`;
    const prefixed = new RegExp(`["'\`]${prefix.join('[._-]')}_*["'\`]`, 'gi');
    const isPrefixKnown = start === 0 || texts.find(texts.sourceHolding(prefix.join(' ')), prefixed).length > 0;
    // Without a sign that the project uses this prefix, the rest must be telling by itself.
    if (!isPrefixKnown && (start > 1 || rest.length < 2)) continue;
    const quoted = texts.find(files, new RegExp(`(?<=["'\`{])${spelled}(?=["'\`}:])`, 'gi'), through);
    const found = quoted.length > 0 || rest.length < 2 ? quoted : texts.find(files, whole(spelled, 'i'), through);
    if (found.length > 0) return found;
  }
  return [];
}

/** Where a line only gives the text a name, the uses of that name are what is asked for. */
function usesOfHolder(texts: Texts, { file, line, text, symbol }: TextMatch, name: string): TextMatch[] {
  const { graph } = texts;
  const isGetter = symbol?.is('callable') && new RegExp(`(return|=>) ["']${literally(name)}["']`).test(text);
  const holds =
    symbol && (symbol.is('value') ? symbol.line === line : isGetter && symbol.endLine - symbol.line < MAX_GETTER_LINES);
  const sites = holds ? graph.incoming(symbol, graph.vocabulary.relationsThat('uses')) : [];
  const linked = sites
    .filter((site) => tierOf(site.file) === Tier.Source)
    .map((site) => matchAt(texts.of(site.file), site.line, 0, symbol?.name));
  if (linked.length > 0) return linked;
  const key = new RegExp(`^(\\w+)\\s*[:=]\\s*["']${literally(name)}["']`).exec(text)?.[1];
  return key && /[a-z][A-Z]|_/.test(key) ? texts.find([file], whole(key), key) : [];
}

export function findName(texts: Texts, name: string): TextMatch[] {
  const { graph, project } = texts.context;
  const files = graph.filesHolding(name).filter((file) => tierOf(file) <= Tier.Data);
  // The graph knows the uses of a function or a type, but not the strings that spell its name.
  const isCode = matchSymbols(graph, project.root, name).some(
    (one) => one.file.category === 'code' && !one.isTest && !one.is('value'),
  );
  const pattern = isCode ? new RegExp(`(?<=["'\`])${literally(name)}(?=["'\`])`, 'g') : whole(literally(name));
  const inTier = (tier: number) =>
    texts.find(
      files.filter((file) => tierOf(file) === tier),
      pattern,
    );
  const written = inTier(Tier.Source);
  // A Dockerfile or a script that sets a variable does not say where the program reads it.
  const isRead = written.some(({ file }) => graph.language(file.language)?.calls === 'resolved');
  const respelled = !isRead && !isCode && VARIABLE.test(name) ? underOtherSpellings(texts, name, written) : [];
  const lines =
    respelled.length + written.length > MAX_LINES && written.length > 0 ? written : [...respelled, ...written];
  if (lines.length > MAX_LINES) return [];
  return [...lines, ...lines.flatMap((match) => usesOfHolder(texts, match, name)), ...inTier(Tier.Data).slice(0, 3)];
}
