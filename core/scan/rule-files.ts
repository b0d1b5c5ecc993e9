/** The files that decide what git lists, and that no watch on the project's folders sees. */
import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { splitNul, tryGit } from './git.js';
import { foldersUpFrom, type Repository } from './repository.js';

function stampOf(path: string): string {
  try {
    const { size, ctimeMs, ino } = statSync(path);
    return `${size}:${ctimeMs}:${ino}`;
  } catch {
    return '';
  }
}

export class RuleFiles {
  private readonly stamps = new Map<string, string>();

  get haveChanged(): boolean {
    return [...this.stamps].some(([path, stamp]) => stampOf(path) !== stamp);
  }

  /** Starts again, with the user's own files and those of the folders above the project. */
  reset(root: string): void {
    const userFolder = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git');
    this.stamps.clear();
    this.add(join(userFolder, 'ignore'), join(userFolder, 'config'), join(homedir(), '.gitconfig'));
    for (const folder of foldersUpFrom(root).slice(1))
      this.add(join(folder, '.gitignore'), join(folder, '.git', 'HEAD'));
  }

  async addRepository({ top, gitDir, commonDir }: Repository): Promise<void> {
    this.add(join(gitDir, 'index'), join(commonDir, 'info', 'exclude'), join(commonDir, 'config'));
    const [origins = '', excludes = ''] = await Promise.all([
      tryGit(top, ['config', '--list', '--name-only', '--show-origin', '-z']),
      tryGit(top, ['config', '--type=path', '-z', 'core.excludesFile']),
    ]);
    const configs = splitNul(origins).flatMap((origin) => /^file:(.+)/s.exec(origin)?.[1] ?? []);
    this.add(...[...configs, ...splitNul(excludes)].map((path) => resolve(top, path)));
  }

  private add(...paths: string[]): void {
    for (const path of paths) if (!this.stamps.has(path)) this.stamps.set(path, stampOf(path));
  }
}
