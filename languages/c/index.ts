import type { LanguageImplementation } from 'spangraph/language';
import { definePlugin } from 'spangraph/plugin';

const COMMENTS_AND_STRINGS = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?/g;
const CPP_ONLY = [
  /^[ \t]*(?:namespace[\s\w]{1,80}[{=]|class\s[\s\w()]{1,120}[:{;]|template\s*<|using\s+\w|virtual\s+[\w~])/m,
  /^[ \t]*(?:(?:public|protected|private)\s*:|#[ \t]*include[ \t]*<\w+>)/m,
  /\w::[A-Za-z_~]|\) const\s*[{;]|\bconstexpr\s|\benum class\b|\bconst \w+ ?&/,
];
/** A header shows its language long before this many characters. */
const SNIFFED_LENGTH = 65_536;

function isCpp(text: string, path: string): boolean {
  if (!path.toLowerCase().endsWith('.h')) return true;
  const code = text.slice(0, SNIFFED_LENGTH).replace(COMMENTS_AND_STRINGS, '');
  return CPP_ONLY.some((pattern) => pattern.test(code));
}

const TEST_PATH = /(?:^|\/)(?:selftests?\/|test[-_][^/]*$)|[-_]unittests?\.\w+$|[a-z]Tests?\.\w+$/;

const isTestPath = (path: string, isByDefault: boolean): boolean => isByDefault || TEST_PATH.test(path);
const load = async (): Promise<LanguageImplementation> => (await import('./language.js')).default;

export default definePlugin({
  name: 'c',
  apiVersion: 1,
  description: 'C and C++: includes, linkage, platform twins, macros, overloads and templates.',
  languages: [
    { name: 'c', extensions: ['.c', '.h'], isTestPath, calls: 'resolved', load },
    {
      name: 'cpp',
      extensions: ['.cpp', '.cc', '.cxx', '.c++', '.h', '.hpp', '.hh', '.hxx', '.h++', '.inl', '.ipp', '.tpp', '.tcc'],
      recognizes: isCpp,
      preludes: [new URL('./prelude/std.hpp', import.meta.url)],
      isTestPath,
      calls: 'resolved',
      load,
    },
  ],
});
