import type { TestFile, TestRunner, TestSurroundings } from 'spangraph/language';
import { folderOf, joinPath } from 'spangraph/plugin';

export function testRunner({ path }: TestFile, { graph, above }: TestSurroundings): TestRunner {
  const folder = folderOf(above(/^Gemfile$/)[0] ?? '');
  if (path.endsWith('_spec.rb')) return { folder, words: ['bundle', 'exec', 'rspec'] };
  if (graph.file(joinPath(folder, 'bin/rails'))) return { folder, words: ['bin/rails', 'test'] };
  return { folder, words: ['ruby', '-Ilib:test', '-e', 'ARGV.each { |file| load file }'] };
}
