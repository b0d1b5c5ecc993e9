/** The projects of one server, by name. The first is the default. */
import { basename, dirname, resolve } from 'node:path';
import { EventEmitter } from 'eventemitter3';
import { type CommandContext, messageOf, suggest, UsageError, UserError } from 'spangraph/plugin';
import type { Project, Workspace } from 'spangraph/tool';
import { Offer } from './offer.js';

const MAX_PROJECTS = 64;

type Folders = readonly (string | undefined)[];

export class Projects implements Workspace {
  readonly events = new EventEmitter<{ changed: [] }>();
  /** That of the first project, once it is open. */
  offer: Offer;
  private byName = new Map<string, Project>();
  private isClosing = false;
  private opening: Promise<unknown> | undefined;
  /** Undefined unless the client's roots choose the projects. */
  private fromRoots: readonly Project[] | undefined;
  private areRootsStale = false;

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

  /** Whether to ask the client for its roots: it has not said, they changed, or none of them could be opened. */
  get wantsRoots(): boolean {
    return !this.isChosen || this.areRootsStale;
  }

  /** Opens the first projects, once. `undefined` is the command's own. A failure is told to every later call. */
  choose(dirs: Folders, isExplicit: boolean): Promise<unknown> {
    this.opening ??= this.openAll(dirs, isExplicit);
    return this.opening;
  }

  /** Puts the projects at the client's roots first, and closes those of its earlier roots. */
  follow(roots: Promise<Folders>): void {
    const earlier = this.opening?.catch(() => {});
    this.areRootsStale = false;
    this.fromRoots ??= [];
    this.opening = Promise.all([roots, earlier]).then(([dirs]) => this.moveTo(dirs));
    this.opening.catch(() => this.doubtRoots());
  }

  doubtRoots(): void {
    this.areRootsStale = this.fromRoots !== undefined;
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

  private async moveTo(dirs: Folders): Promise<void> {
    const wanted = dirs.map((dir) => dir ?? this.context.configuration.root);
    for (const [name, project] of this.byName) {
      if (wanted.includes(project.root) || !this.fromRoots?.includes(project)) continue;
      this.byName.delete(name);
      await project.close();
    }
    const opened = await this.openAll(dirs, false);
    this.fromRoots = opened;
    const isFromRoots = ([, project]: [string, Project]) => Number(opened.includes(project));
    this.byName = new Map([...this.byName].sort((one, other) => isFromRoots(other) - isFromRoots(one)));
    this.offer = new Offer(([...this.byName.values()][0] as Project).configuration);
    this.events.emit('changed');
  }

  private async openAll(dirs: Folders, isExplicit: boolean): Promise<Project[]> {
    const opened: Project[] = [];
    const failures: unknown[] = [];
    for (const dir of dirs) {
      try {
        opened.push(await this.open(dir, isExplicit));
      } catch (error) {
        failures.push(error);
      }
    }
    // One of a client's roots may be no project, such as a home folder, and must not cost the others.
    if (failures.length > 0 && (isExplicit || this.byName.size === 0)) throw failures[0];
    for (const failure of failures) this.context.log(`spangraph: ${messageOf(failure)}`);
    return opened;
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
      this.isClosing ||= [...this.byName.values()].includes(project);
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
