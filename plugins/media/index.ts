import type { FileBuilder, Language } from 'spangraph/language';
import { definePlugin } from 'spangraph/plugin';
import { MEDIA_TYPES, mediaTypeOf } from './formats.js';

function extract(file: FileBuilder): void {
  file.doc = mediaTypeOf(file.path) ?? '';
}

function reader(name: string): Language {
  const extensions = Object.keys(MEDIA_TYPES).filter((extension) => MEDIA_TYPES[extension]?.startsWith(name));
  return { name, category: 'media', calls: 'none', extensions, ignoresContent: true, load: async () => ({ extract }) };
}

export default definePlugin({
  name: 'media',
  apiVersion: 1,
  description: 'Images, audio and video as nodes',
  readers: ['image', 'audio', 'video'].map(reader),
});
