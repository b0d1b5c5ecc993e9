import type { TestFile, TestRunner, TestSurroundings } from 'spangraph/language';
import { folderOf } from 'spangraph/plugin';

export function testRunner(_file: TestFile, { above, read }: TestSurroundings): TestRunner {
  const manifests = above(/^composer\.json$/);
  // The packages of a monorepo have manifests of their own, but only its root installs the runner.
  const manifest =
    manifests.find((path) => /"(phpunit\/phpunit|pestphp\/pest)"/.test(read(path))) ?? manifests[0] ?? '';
  const program = read(manifest).includes('"pestphp/pest"') ? 'pest' : 'phpunit';
  return { folder: folderOf(manifest), words: [`vendor/bin/${program}`] };
}
