import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'tauri-state',
  apiVersion: 1,
  description: "What Tauri's managed state holds",
  frameworks: [
    {
      name: 'tauri-state',
      languages: ['rust'],
      packages: ['tauri'],
      preludes: [{ language: 'rust', url: new URL('./prelude/tauri.rs', import.meta.url) }],
    },
  ],
});
