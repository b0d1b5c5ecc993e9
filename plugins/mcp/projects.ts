/** The projects of one server, by name. The first is the default. */
import { basename, dirname, resolve } from 'node:path';
import { EventEmitter } from 'eventemitter3';
import { type CommandContext, messageOf, suggest, UsageError, UserError } from 'spangraph/plugin';
import type { Project, Workspace } from 'spangraph/tool';
import { Offer } from './offer.js';

const MAX_PROJECTS = 64;

export class Projects implements Workspace {
  readonly events = new EventEmitter<{ changed: [] }>();
  /** That of the first project, once it is open. */
  offer: Offer;
  private readonly byName = new Map<string, Project>();
  private isClosing = false;
  private opening: Promise<void> | undefined;

  constructor(
    private readonly context: CommandContext,
    private readonly isRestricted: boolean,
  ) {
    this.offer = new Offer(context.configuration);
  }

  get names(): string[] {
    return [...this.byName.keys()];
  }

  get isChosen(): boolean {
    return this.opening !== undefined;
  }

  get warnings(): readonly string[] {
    return [...this.byName.values()].flatMap(({ configuration }) => configuration.warnings);
  }

  /** Opens the first projects, once. `undefined` is the command's own. A failure is told to every later call. */
  choose(dirs: readonly (string | undefined)[] | Promise<readonly (string | undefined)[]>, isExplicit: boolean) {
    this.opening ??= (async () => {
      const failures: unknown[] = [];
      for (const dir of await dirs) await this.open(dir, isExplicit).catch((error: unknown) => failures.push(error));
      // One of a client's roots may be no project, such as a home folder, and must not cost the others.
      if (failures.length > 0 && (isExplicit || this.byName.size === 0)) throw failures[0];
      for (const failure of failures) this.context.log(`spangraph: ${messageOf(failure)}`);
    })();
    return this.opening;
  }

  async projects(): Promise<readonly Project[]> {
    return [...(await this.named()).values()];
  }

  async named(): Promise<ReadonlyMap<string, Project>> {
    await this.choose([undefined], false);
    return this.byName;
  }

  /** A project by its name or its folder, or the default. */
  async pick(wanted: unknown): Promise<Project> {
    const all = await this.projects();
    if (wanted === undefined || wanted === null || wanted === '') return all[0] as Project;
    const name = String(wanted).slice(0, 1000);
    const project = this.byName.get(name) ?? all.find(({ root }) => root === resolve(name));
    if (!project) throw new UsageError(`unknown project ${name.slice(0, 60)}; ${suggest(name, this.names)}`);
    return project;
  }

  async add(path: string): Promise<Project> {
    const known = (await this.projects()).find(({ root }) => root === path);
    if (known) return known;
    if (this.isRestricted) {
      throw new UserError('that path is outside the project, and paths are restricted; name it when starting serve');
    }
    if (this.byName.size >= MAX_PROJECTS) throw new UserError(`a server holds at most ${MAX_PROJECTS} projects`);
    return this.open(path, false);
  }

  /** Starts the first builds, so that they are under way or done when the first question comes. */
  async warm(): Promise<void> {
    try {
      for (const project of await this.projects()) if (!this.isClosing) await project.build();
    } catch (error) {
      if (!this.isClosing) this.context.log(`spangraph: ${messageOf(error)}`);
    }
  }

  private async open(dir: string | undefined, isExplicit: boolean): Promise<Project> {
    const project = await this.context.open(dir, { isServer: true, isExplicit });
    const { outDir } = project.configuration;
    const others = [...this.byName.values()];
    const twin = others.find(({ root }) => root === project.root);
    if (twin) return twin;
    if (others.some(({ configuration }) => configuration.outDir === outDir)) {
      throw new UsageError(`two projects cannot share the index in ${outDir}; make outDir a relative path`);
    }
    project.onClose(() => {
      this.isClosing = true;
    });
    if (others.length === 0) this.offer = new Offer(project.configuration);
    this.byName.set(this.freeName(project.root), project);
    this.events.emit('changed');
    return project;
  }

  private freeName(root: string): string {
    const short = basename(root);
    return [short, `${basename(dirname(root))}/${short}`].find((name) => name && !this.byName.has(name)) ?? root;
  }
}
