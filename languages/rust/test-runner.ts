import { type TestFile, type TestRunner, type TestSurroundings, testNamesIn } from 'spangraph/language';
import { folderOf } from 'spangraph/plugin';

/** The conditions on a whole file, on a module, or on a test. */
const GATE = /#!\[cfg\(.*|(?:^[ \t]*#\[.*\n)+[ \t]*(?:pub )?(?:mod \w+ \{|(?:async )?fn (\w+))/gm;

/** The features without which the tests are not compiled, so that Cargo would run none and report success. */
function featuresOf({ path, tests }: TestFile, { read }: TestSurroundings): string[] {
  const gates = [...read(path).matchAll(GATE)].flatMap(([text, name]) => {
    const bearsOnTests = name ? tests.some((test) => test.name === name) : text.startsWith('#!') || /test/.test(text);
    return bearsOnTests ? (text.match(/\bcfg\(.*/g) ?? []) : [];
  });
  const wanted = gates.join().replace(/\bnot\([^)]*\)/g, '');
  return [...wanted.matchAll(/\bfeature\s*=\s*"([^"]+)"/g)].map(([, name]) => name as string);
}

export function testRunner(file: TestFile, around: TestSurroundings): TestRunner {
  const features = [...new Set(featuresOf(file, around))].sort();
  return {
    folder: folderOf(around.above(/^Cargo\.toml$/)[0] ?? ''),
    words: ['cargo', 'test', ...(features.length > 0 ? [`--features=${features.join(',')}`] : [])],
    select(files) {
      const names = testNamesIn(files);
      return names.length > 0 ? ['--', ...names] : [];
    },
  };
}
