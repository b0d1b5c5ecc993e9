import { type FileBuilder, type Word, x } from 'spangraph/framework';

/** Every key, by its folded path. */
export const KEYS = 'settings:keys';
/** Each class that a section fills, under this one name, since a constant in another file may name the section. */
export const SECTIONS = 'settings:sections';

export const Op = {
  /** Named for a folded path: that key, in each profile. */
  Key: 'settings.key',
  /** Named for a folded path: an instance of each class that this section fills. */
  Section: 'settings.section',
} as const;

/** Both frameworks ignore case, and Spring ignores `-` and `_` too. */
export function folded(path: string): string {
  return path.replaceAll(':', '.').replace(/[-_]/g, '').toLowerCase();
}

/** Records a use of a key, and of each section above it. */
export function useKey(file: FileBuilder, path: Word): void {
  const parts = folded(path.text).split('.');
  for (const index of parts.keys()) {
    file.reference('references', x.custom(Op.Key, [], parts.slice(0, index + 1).join('.')), path);
  }
}
