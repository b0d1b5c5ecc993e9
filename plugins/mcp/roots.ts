/** Takes the projects from the client's roots, when nobody named one, and follows them when they change. */
import { realpathSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { inputRequired, inputResponse, type Root, type Server } from '@modelcontextprotocol/server';
import { findProject, relativeInside } from 'spangraph/plugin';
import { capabilitiesOf, type Exchange, NeedsInput } from './host.js';
import type { Projects } from './projects.js';

/** After this long the working folder serves, until the roots do come. */
const PATIENCE_MS = 3000;
const ROOTS_TIMEOUT_MS = 600_000;

function folderOf({ uri }: Root): string[] {
  try {
    const path = realpathSync.native(fileURLToPath(uri));
    return statSync(path).isDirectory() ? [path] : [];
  } catch {
    return [];
  }
}

/** The root that holds the working folder comes first. With no usable root, the working folder is the project. */
async function foldersOf(roots: readonly Root[]): Promise<(string | undefined)[]> {
  const isHere = (folder: string) => Number(relativeInside(folder, process.cwd()) !== undefined);
  const folders = roots.flatMap(folderOf).sort((one, other) => isHere(other) - isHere(one));
  // A single root is only where the client was started, but several were chosen.
  return folders.length > 1 ? folders : [folders[0] && (await findProject(folders[0]))];
}

function follow(projects: Projects, roots: readonly Root[] | Promise<readonly Root[]>): void {
  projects.follow(Promise.resolve(roots).then(foldersOf));
  void projects.warm();
}

/** Before revision 2026-07-28, the server may ask at any time after the handshake. */
export function askForRoots(server: Server, projects: Projects): void {
  if (!projects.wantsRoots) return;
  if (!server.getClientCapabilities()?.roots) {
    follow(projects, []);
    return;
  }
  const answer = server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS }).then(
    ({ roots }) => roots,
    () => undefined,
  );
  const inTime = Promise.race([answer, sleep(PATIENCE_MS, undefined, { ref: false })]);
  follow(
    projects,
    inTime.then((roots) => roots ?? []),
  );
  void Promise.all([inTime, answer]).then(([early, late]) => !early && late && follow(projects, late));
}

/** From that revision on, it asks within a call that needs a project. A listing cannot ask. */
export function settleRoots(exchange: Exchange, projects: Projects, canAsk: boolean): void {
  if (!exchange.isModern) askForRoots(exchange.server, projects);
  if (!projects.wantsRoots) return;
  const { inputResponses } = exchange.request;
  const response = inputResponse(inputResponses, 'roots');
  if (response.kind === 'roots') follow(projects, response.roots);
  else if (!capabilitiesOf(exchange).roots || inputResponses) follow(projects, []);
  else if (canAsk) throw new NeedsInput(inputRequired({ inputRequests: { roots: inputRequired.listRoots() } }));
}
