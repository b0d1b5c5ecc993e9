/** The `init` command: chooses the files to edit, edits each that it safely can, and says what happened. */

import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { type CommandContext, errorCode, UsageError, UserError, type ValuesOf } from 'spangraph/plugin';
import { serverService } from 'spangraph/tool';
import { type ClientName, clientsOf, detect, serverEntry } from './clients.js';
import { Files, type Outcome, type Target } from './files.js';
import { hookOf } from './hook.js';
import { CLIENT_NAMES, type INIT_PARAMETERS } from './index.js';
import { instructionsBlock, SKILL_PATH, skill } from './instructions.js';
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
  return (configuration.settings.values.toolset as string[] | undefined) ?? ['lean'];
}

function flagsOf(context: CommandContext): string[] {
  const prefix = context.configuration.settings.values.toolPrefix as string | undefined;
  return ['--toolset', toolsetOf(context).join(), ...(prefix ? [`--tool-prefix=${prefix}`] : [])];
}

/** Such a file gets the block through its import, and would otherwise have it twice. */
function importsAgentsFile(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() === true && /^@(\.\/)?AGENTS\.md\s*$/m.test(readFileSync(path, 'utf8'));
}

async function targetsOf(context: CommandContext, input: Input): Promise<Target[]> {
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

  const targets = [...new Set(names)].map((name) => target(clients[name].config, clients[name].edit));
  if (input.instructions) {
    const own = [names.includes('claude-code') && 'CLAUDE.md', names.includes('gemini') && 'GEMINI.md'];
    const wanted = own.filter((name) => name && (input.remove || !importsAgentsFile(join(root, name)))) as string[];
    // Every client reads AGENTS.md, so it stays when just one of them is removed.
    const pages = [...(isRemovingAll || !input.remove ? ['AGENTS.md'] : []), ...wanted];
    targets.push(...pages.map((page) => target(page, instructionsBlock(offer, sharedLaunch(root)))));
    if (names.includes('claude-code')) targets.push(target(SKILL_PATH, skill(offer)));
  }
  if (input.hooks) targets.push(await hookOf(root));
  else if (isRemovingAll)
    targets.push(
      ...(await hookOf(root).then(
        (hook) => [hook],
        () => [],
      )),
    );
  return targets;
}

/** Edits each file, and counts those that changed and those that had to be left alone. */
function apply(context: CommandContext, targets: readonly Target[], files: Files, input: Input) {
  const counts = { changed: 0, refused: 0 };
  for (const target of targets) {
    const inside = relative(context.configuration.root, target.path).split(sep).join('/');
    const label = target.boundary ? inside : target.path;
    try {
      const outcome = input.remove ? files.remove(target) : files.add(target);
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

/** An index that `init` made is a cache and goes with it. Notes are the user's work, and stay. */
async function removeIndex(context: CommandContext, journal: Journal): Promise<void> {
  const { outDir, registry } = context.configuration;
  if (!existsSync(outDir)) return;
  if (journal.folders.includes(outDir) && readdirSync(outDir).every((name) => INDEX_FILE.test(name))) {
    const project = await context.open();
    const owners = [...registry.plugins.map(({ manifest }) => manifest.name), ...context.configuration.disabled];
    const hasNotes = owners.some((name) => project.notes(name).revision > 0);
    await project.close();
    if (!hasNotes) return rmSync(outDir, { recursive: true, maxRetries: 3 });
  }
  context.print(`kept      ${outDir}, with the index and any notes; delete it if you want neither`);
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
  const targets = await targetsOf(context, input);
  const journal = new Journal(root);
  const isWriting = !input.remove && !input.dry_run;
  if (isWriting && !existsSync(outDir)) journal.folders.push(outDir);
  // Opening comes before any edit, as it refuses a home folder and an index that the repository shipped.
  const project = isWriting ? await context.open() : undefined;
  const { changed, refused } = apply(context, targets, new Files(journal, input.dry_run), input);

  if (input.remove && changed + refused === 0) context.print('nothing to remove');
  if (input.remove && !input.dry_run) {
    if (!input.client) await removeIndex(context, journal);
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
