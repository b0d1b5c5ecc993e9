import { lazyFramework, SCRIPT_LANGUAGES } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'tauri',
  apiVersion: 1,
  description: "Joins the front end of a Tauri app to its Rust commands, and each side's events to the other",
  frameworks: [lazyFramework('tauri', ['rust', ...SCRIPT_LANGUAGES], /tauri|__TAURI/, () => import('./tauri.js'))],
});
