/** What the test runners of several languages share. */
import { posix } from 'node:path';
import type { TestFile } from '../../core/plugin/tests.js';

/** With more names than this, running them all is the shorter command. */
const MAX_NAMED = 8;

/** The names of the tests to run, or none if it is better to run the whole files. */
export function testNamesIn(files: readonly TestFile[]): string[] {
  const names = new Set(files.flatMap(({ tests }) => tests.map(({ name }) => name)));
  return names.size <= MAX_NAMED && files.every(({ tests }) => tests.length > 0) ? [...names] : [];
}

/** How a command that runs in `folder` writes a path of the project: always with a leading dot. */
export function pathFrom(folder: string, path: string): string {
  const relative = posix.relative(`/${folder}`, `/${path}`);
  return relative.startsWith('../') ? relative : `./${relative}`;
}
