/** Makes a framework of the config's rules. */
import {
  type Bus,
  type Call,
  defineKeys,
  type Framework,
  type FrameworkFile,
  receives,
  sends,
  x,
} from 'spangraph/framework';
import type { Options } from './options.js';

/** Rules without a bus meet the tagged messages that are found by convention. */
const busOf = (name = 'messages'): Bus => ({ name, carries: 'event', keepsOneSide: true });

/** `Event.schedule` fits `Event::schedule(...)` and `models.Event.schedule(...)` too. */
function callsOf(file: FrameworkFile, spelled: string): Call[] {
  const words = (text: string) => `.${text.match(/\w+/g)?.join('.')}`;
  const wanted = words(spelled);
  const calleeOf = ({ node, start, name }: Call) => words(file.source.text.slice(node.start, start) + name);
  return file.calls.filter(
    (call) => wanted.endsWith(`.${call.name.replace('$', '')}`) && calleeOf(call).endsWith(wanted),
  );
}

function keyOf(call: Call, { argument, field }: { argument: number | string; field?: string | undefined }) {
  const given = call.argument(argument);
  return given && field ? x.member(given, field) : given;
}

export function frameworkOf(options: Options): Framework {
  return defineKeys({
    name: 'key-rules',
    *extract(file) {
      for (const rule of options.sends ?? []) {
        for (const at of callsOf(file, rule.call)) yield sends({ at, bus: busOf(rule.bus), text: keyOf(at, rule) });
      }
      for (const rule of options.receives ?? []) {
        const bus = busOf(rule.bus);
        if ('call' in rule) {
          for (const at of callsOf(file, rule.call))
            yield receives({ at, bus, text: keyOf(at, rule), handler: at.decorates ?? at.argument(rule.handler) });
          continue;
        }
        for (const at of file.source.symbols.filter(({ name }) => name.replace('$', '') === rule.list)) {
          const owner = file.ownerOf(at);
          yield receives({
            at,
            bus,
            text: file.nameOf(at),
            handler: owner && file.nameOf(owner),
            members: [rule.method],
          });
        }
      }
    },
  });
}
