/** The `init` command: chooses the files to edit, edits each that it safely can, and says what happened. */

import { existsSync, lstatSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { type CommandContext, errorCode, UsageError, UserError, type ValuesOf } from 'spangraph/plugin';
import { serverService } from 'spangraph/tool';
import { type ClientName, clientsOf, detect, serverEntry } from './clients.js';
import type { Edit } from './edit.js';
import { MARKDOWN_START } from './edit-text.js';
import { Files, type Outcome, type Target } from './files.js';
import { AGENT_SETTINGS, agentHook, hooksOf } from './hook.js';
import { CLIENT_NAMES, type INIT_PARAMETERS } from './index.js';
import { claudePage, importsAgentsFile, instructionsBlock, SKILL_PATH, skill } from './instructions.js';
import { Journal } from './journal.js';
import { ABSOLUTE_LAUNCH, IS_TEMPORARY, sharedLaunch } from './launch.js';

type Input = ValuesOf<typeof INIT_PARAMETERS>;

const INDEX_FILE = /\.db\b|^markers$|^\.gitignore$/;

const DRY_RUN_WORDS: Partial<Record<Outcome, string>> = {
  created: 'would create',
  updated: 'would update',
  deleted: 'would delete',
};

function toolsetOf({ configuration }: CommandContext): string[] {
  return (configuration.settings.values.toolset as string[] | undefined) ?? ['agent'];
}

function flagsOf(context: CommandContext): string[] {
  const prefix = context.configuration.settings.values.toolPrefix as string | undefined;
  return ['--toolset', toolsetOf(context).join(), ...(prefix ? [`--tool-prefix=${prefix}`] : [])];
}

/** The pages that Claude Code and Gemini CLI read in place of AGENTS.md. */
function ownPagesOf(root: string, names: readonly ClientName[], block: Edit, journal: Journal): [string, Edit][] {
  const isLink = (page: string) => lstatSync(join(root, page), { throwIfNoEntry: false })?.isSymbolicLink();
  // A page that is AGENTS.md under another name must not import it.
  const claude = isLink('CLAUDE.md') || isLink('AGENTS.md') ? block : claudePage(block);
  // A page that the user made import AGENTS.md gets the block that way, and would otherwise have it twice.
  const needsNothing = (path: string) => {
    const text = statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, 'utf8') : '';
    return importsAgentsFile(text) && !text.includes(MARKDOWN_START) && !journal.files[path];
  };
  const pages: [ClientName, string, Edit][] = [
    ['claude-code', 'CLAUDE.md', claude],
    ['gemini', 'GEMINI.md', block],
  ];
  return pages
    .filter(([client, page]) => names.includes(client) && !needsNothing(join(root, page)))
    .map(([, page, edit]) => [page, edit]);
}

async function targetsOf(context: CommandContext, input: Input, journal: Journal): Promise<Target[]> {
  const { root } = context.configuration;
  const offer = (await context.use(serverService)).offer(context.configuration, toolsetOf(context));
  const clients = clientsOf(root, flagsOf(context));
  const isRemovingAll = input.remove && !input.client;
  const names = (input.client as ClientName[] | undefined) ?? (input.remove ? [...CLIENT_NAMES] : detect(clients));
  const target = (path: string, edit: Target['edit']): Target => ({
    path: resolve(root, path),
    edit,
    boundary: path === resolve(root, path) ? undefined : root,
  });

  const targets = [...new Set(names)].flatMap((name) => {
    const { config, otherConfigs = [], edit } = clients[name];
    return [config, ...(input.remove ? otherConfigs : [])].map((path) => target(path, edit));
  });
  if (input.instructions) {
    const block = instructionsBlock(offer, sharedLaunch(root));
    // Every client reads AGENTS.md, so it stays when just one of them is removed.
    if (isRemovingAll || !input.remove) targets.push(target('AGENTS.md', block));
    targets.push(...ownPagesOf(root, names, block, journal).map(([page, edit]) => target(page, edit)));
    if (names.includes('claude-code')) targets.push(target(SKILL_PATH, skill(offer)));
  }
  if (input.agent_hooks || (input.remove && names.includes('claude-code')))
    targets.push(target(AGENT_SETTINGS, agentHook(root)));
  if (input.hooks) targets.push(...(await hooksOf(root)));
  else if (isRemovingAll) targets.push(...(await hooksOf(root).catch(() => [])));
  return targets;
}

/** Edits each file, and counts those that changed and those that had to be left alone. */
function apply(context: CommandContext, targets: readonly Target[], files: Files, input: Input) {
  const counts = { changed: 0, refused: 0 };
  for (const target of targets) {
    const inside = relative(context.configuration.root, target.path).split(sep).join('/');
    const label = target.boundary ? inside : target.path;
    try {
      const outcome = input.remove || target.isFormer ? files.remove(target) : files.add(target);
      if (outcome === 'absent') continue;
      if (outcome !== 'unchanged') counts.changed++;
      context.print(`${((input.dry_run && DRY_RUN_WORDS[outcome]) || outcome).padEnd(9)} ${label}`);
    } catch (error) {
      if (!(error instanceof UserError) && !errorCode(error)) throw error;
      const cause = error instanceof UserError ? error.message : `it cannot be written (${errorCode(error)})`;
      context.log(`spangraph: left ${label} alone: ${cause}; correct that and run init again`);
      counts.refused++;
    }
  }
  return counts;
}

/** An index that `init` made is a cache and goes with it. Nothing is opened, or Windows would refuse to delete it. */
function removeIndex({ configuration: { outDir }, print }: CommandContext, journal: Journal): void {
  if (!existsSync(outDir)) return;
  const isCache = (name: string) => INDEX_FILE.test(name) && name !== 'notes.db';
  try {
    if (journal.folders.includes(outDir) && readdirSync(outDir).every(isCache))
      rmSync(outDir, { recursive: true, maxRetries: 3 });
    else print(`kept      ${outDir}, with the index and any notes; delete it if you want neither`);
  } catch (error) {
    print(`kept      ${outDir}, as it is in use (${errorCode(error)}); stop the server, and delete it`);
  }
}

function adviseOnPaths({ configuration, print }: CommandContext): void {
  if (sharedLaunch(configuration.root) !== ABSOLUTE_LAUNCH) return;
  const risk = IS_TEMPORARY ? "npm's cache, which may be emptied" : 'paths of this machine';
  print(`The entries name ${risk}. To share them, install spangraph globally or in the project, and run init again.`);
}

export async function init(context: CommandContext, input: Input): Promise<number> {
  const { root, outDir } = context.configuration;
  if (input.print && input.remove) throw new UsageError('--print writes nothing to remove; pass one of the two');
  if (input.print) {
    const entry = serverEntry(ABSOLUTE_LAUNCH, [root, ...flagsOf(context)]);
    context.print(JSON.stringify({ mcpServers: { spangraph: entry } }, null, 2));
    return 0;
  }
  const journal = new Journal(root);
  const targets = await targetsOf(context, input, journal);
  const isWriting = !input.remove && !input.dry_run;
  if (isWriting && !existsSync(outDir)) journal.folders.push(outDir);
  // Opening comes before any edit, as it refuses a home folder and an index that the repository shipped.
  const project = isWriting ? await context.open() : undefined;
  const { changed, refused } = apply(context, targets, new Files(journal, input.dry_run), input);

  if (input.remove && changed + refused === 0) context.print('nothing to remove');
  if (input.remove && !input.dry_run) {
    if (!input.client) removeIndex(context, journal);
    journal.tidy();
  }
  if (!project) return refused > 0 ? 1 : 0;
  journal.save();
  const built = input.index ? await project.ask('build', {}, context.host) : undefined;
  if (built && built.status !== 'answered') throw new UserError(built.text);
  if (built) context.print(built.text);
  if (changed > 0) adviseOnPaths(context);
  if (changed > 0)
    context.print('Restart your agent, and approve the server if it asks. To undo: spangraph init --remove');
  return refused > 0 ? 1 : 0;
}
