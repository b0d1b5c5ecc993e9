/** Finds a component by the name that its path gives it. */
import { type Linker, pascalCase } from 'spangraph/framework';
import { isInside, joinPath } from 'spangraph/plugin';

const MODES = ['', '.client', '.server', '.global'];

function wordsOf(name: string): string[] {
  return pascalCase(name).split(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/);
}

/** `base/form/FormField.vue` is `BaseFormField`: the folders come first, but for those that the file name repeats. */
function namesOf(relative: string): { full: string; own: string } {
  const folders = relative.replace(/^global\//, '').split('/');
  const stem = folders.pop()?.split('.', 1)[0] ?? '';
  const own = pascalCase(stem === 'index' ? (folders.pop() ?? '') : stem);
  const words = folders.flatMap(wordsOf);
  const repeated = words.findIndex((_, at) => `${wordsOf(own).join(' ')} `.startsWith(`${words.slice(at).join(' ')} `));
  return { full: words.slice(0, repeated < 0 ? words.length : repeated).join('') + own, own };
}

/** The names that the file of a component may have. */
function fileNamesFor(name: string): string[] {
  const words = wordsOf(name);
  const stems = words.flatMap((_, at) => [words.slice(at).join(''), words.slice(at).join('-').toLowerCase()]);
  return [...stems, 'index'].flatMap((stem) => MODES.map((mode) => `${stem}${mode}.vue`));
}

/** A config may turn the folder prefixes off, so a file's own name counts too, if no other file has it. */
export function componentPath(name: string, sources: readonly string[], linker: Linker): string | undefined {
  const folders = sources.map((source) => joinPath(source, 'components'));
  const found = fileNamesFor(name)
    .flatMap((fileName) => linker.filesNamed(fileName))
    .flatMap((path) => {
      const folder = folders.find((one) => isInside(path, one));
      return folder ? { path, ...namesOf(path.slice(folder.length + 1)) } : [];
    });
  const namesakes = found.filter(({ own }) => own === name);
  return (found.find(({ full }) => full === name) ?? (namesakes.length === 1 ? namesakes[0] : undefined))?.path;
}
