import type { TestFile, TestRunner, TestSurroundings } from 'spangraph/language';
import { folderOf } from 'spangraph/plugin';

export function testRunner({ path }: TestFile, { above, read }: TestSurroundings): TestRunner | undefined {
  // Other files in a test folder are helpers, which have no `main` to run.
  if (!path.endsWith('_test.dart')) return undefined;
  const [manifest = ''] = above(/^pubspec\.yaml$/);
  const program = /^\s+sdk:\s*["']?flutter\b/m.test(read(manifest)) ? 'flutter' : 'dart';
  return { folder: folderOf(manifest), words: [program, 'test'] };
}
