/**
 * Says which files may have changed, without looking at them all.
 *
 * Linux delivers the events of all of a thread's watches in one ordered queue, so once the event for a marker file has
 * arrived, so has that of every earlier write. No other platform promises this, nor does a network or virtual file
 * system that others write to; there, and after any doubt, the caller checks every file.
 */
import { type FSWatcher, mkdirSync, rmSync, statfsSync, statSync, watch, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { errorCode } from '../util/errors.js';
import { foldersAbove, isInside } from '../util/paths.js';
import { relativeInside } from './boundary.js';
import { repositoryAround, repositoryAt } from './repository.js';
import { RuleFiles } from './rule-files.js';
import { walk } from './walk.js';

/** ext, XFS, Btrfs, tmpfs, overlay, ZFS, F2FS. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0x01021994, 0x794c7630, 0x2fc12fc1, 0xf2f52010];
/** Node hides a queue overflow, but one cannot happen without far more events than this arriving. */
const SUSPECT_EVENT_COUNT = 2000;
const MARKER_TIMEOUT_MS = 500;

export class Watcher {
  private readonly folders = new Map<string, FSWatcher>();
  private readonly ruleFiles = new RuleFiles();
  private markerWatch: FSWatcher | undefined;
  private rootInode: number | undefined;
  private readonly markerPrefix = `marker-${process.pid}-${Math.random().toString(36).slice(2)}-`;
  private markers = 0;
  private awaited: { name: string; arrive: () => void } | undefined;
  private touched = new Set<string>();
  private events = 0;
  private isInDoubt = true;
  private isBroken = false;

  constructor(
    private readonly root: string,
    private readonly outDir: string,
    private readonly onChange: () => void,
  ) {}

  static isReliable(root: string): boolean {
    return process.platform === 'linux' && LOCAL_FILE_SYSTEMS.includes(statfsSync(root).type);
  }

  /** The paths touched since the last call, or undefined if anything may have changed. */
  async drain(): Promise<Set<string> | undefined> {
    // Watches follow a root that was moved aside, and see nothing of the folder that took its place.
    const isSameRoot = statSync(this.root).ino === this.rootInode;
    const isCaughtUp = isSameRoot && this.markerWatch !== undefined && (await this.catchUp());
    const isSure = isCaughtUp && !this.isInDoubt && this.events < SUSPECT_EVENT_COUNT && !this.ruleFiles.haveChanged;
    // A lost event may have been a folder's removal, after which its watch is dead.
    if (!isCaughtUp || this.events >= SUSPECT_EVENT_COUNT) this.close();
    const { touched } = this;
    this.touched = new Set();
    this.events = 0;
    this.isInDoubt = false;
    return isSure ? touched : undefined;
  }

  /** Watches every folder that is not ignored. Call it before listing, so that nothing falls between the two. */
  async cover(): Promise<void> {
    if (this.isBroken) return;
    this.rootInode = statSync(this.root).ino;
    this.markerWatch ??= this.open(this.markerFolder, (name) => name === this.awaited?.name && this.awaited.arrive());
    this.ruleFiles.reset(this.root);
    const out = relativeInside(this.root, this.outDir);
    const repositories = [repositoryAround(this.root)];
    walk(this.root, '', (folder) => {
      if (folder === out) return false;
      this.watchFolder(folder);
      if (folder) repositories.push(repositoryAt(join(this.root, folder)));
      return true;
    });
    for (const repository of repositories) if (repository) await this.ruleFiles.addRepository(repository);
  }

  /** Also watches the folders of these files, which git may track inside ignored ones. Call it before reading them. */
  coverFiles(paths: readonly string[]): void {
    for (const path of paths) {
      for (const folder of foldersAbove(path)) {
        if (this.folders.has(folder)) break;
        this.watchFolder(folder);
      }
    }
  }

  close(): void {
    for (const watcher of [...this.folders.values(), this.markerWatch]) watcher?.close();
    this.folders.clear();
    this.markerWatch = undefined;
  }

  private open(path: string, listener: (name: string) => void): FSWatcher | undefined {
    try {
      const watcher = watch(path, { persistent: false }, (_, name) => {
        this.events++;
        listener(name ?? '');
      });
      return watcher.on('error', () => this.giveUp());
    } catch (error) {
      if (!['ENOENT', 'ENOTDIR', 'EACCES'].includes(errorCode(error))) this.giveUp();
      return undefined;
    }
  }

  /** As when the system's limit on watches is reached. */
  private giveUp(): void {
    this.isBroken = true;
    this.close();
  }

  private doubt(): void {
    this.isInDoubt = true;
    this.onChange();
  }

  private watchFolder(folder: string): void {
    if (this.folders.has(folder) || this.isBroken) return;
    const watcher = this.open(join(this.root, folder), (name) => {
      const path = folder ? `${folder}/${name}` : name;
      this.touched.add(path);
      if (this.folders.has(path)) this.forget(path);
      // The root's own removal comes under its name, and the folder that replaces it may get the same inode.
      if (!folder && name === basename(this.root)) this.forget('');
      this.onChange();
    });
    if (watcher) this.folders.set(folder, watcher);
  }

  /** A watch follows a moved folder, and dies with a deleted one, so its path must be watched anew. */
  private forget(moved: string): void {
    for (const [folder, watcher] of this.folders) {
      if (!isInside(folder, moved)) continue;
      watcher.close();
      this.folders.delete(folder);
    }
    this.doubt();
  }

  /** A folder of its own, since watching the one with the databases would give an event for each write. */
  private get markerFolder(): string {
    const folder = join(this.outDir, 'markers');
    mkdirSync(folder, { recursive: true });
    return folder;
  }

  private async catchUp(): Promise<boolean> {
    const name = this.markerPrefix + this.markers++;
    let timer: NodeJS.Timeout | undefined;
    const hasArrived = await new Promise<boolean>((settle) => {
      this.awaited = { name, arrive: () => settle(true) };
      timer = setTimeout(settle, MARKER_TIMEOUT_MS, false);
      const path = join(this.markerFolder, name);
      writeFileSync(path, '');
      rmSync(path);
    }).catch(() => false);
    clearTimeout(timer);
    return hasArrived;
  }
}
