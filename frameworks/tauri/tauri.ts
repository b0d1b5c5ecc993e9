import { type Bus, defineKeys, receives, sends } from 'spangraph/framework';

const COMMANDS: Bus = { name: 'tauri commands', carries: 'call' };
const EVENTS: Bus = { name: 'tauri events', carries: 'event' };

export default defineKeys({
  name: 'tauri',
  *extract(file) {
    for (const at of file.calls) {
      const { name, decorates: handler } = at;
      const text = at.argument(/^emit(_to|To)$/.test(name) ? 1 : 0);
      if (handler && /^#?\[?(tauri::)?command\b/.test(at.node.text))
        yield receives({ at, bus: COMMANDS, text: handler.name, handler });
      else if (/^(invoke|TAURI_INVOKE)$/.test(name)) yield sends({ at, bus: COMMANDS, text });
      else if (/^emit(_all|_to|To)?$/.test(name)) yield sends({ at, bus: EVENTS, text });
      else if (/^(listen(_any|_global)?|once)$/.test(name))
        yield receives({ at, bus: EVENTS, text, handler: at.argument(1) });
    }
  },
});
