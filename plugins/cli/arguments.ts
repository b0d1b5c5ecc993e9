/** Reads a command line against a command's parameters and the settings. */
import { flagOf, type Parameters, parameter, type Setting, suggest, UsageError, variableOf } from 'spangraph/plugin';

export const GLOBAL_PARAMETERS = {
  project: parameter.text("The project's folder; the working folder by default"),
  trust: parameter.flag("Honour the project's whole config, this once"),
  help: parameter.flag('Show this help'),
};

const ALIASES: Record<string, string> = { '--json': '--as-json', '--project-dir': '--project', '-h': '--help' };

/** One dash with letters alone is taken for a flag too, but not `-1`, `->next` or a sentence that starts with a dash. */
const FLAG = /^--|^-[A-Za-z]+\d*$/;

export interface Grammar {
  readonly input: Parameters;
  readonly hasPositional: boolean;
  readonly settings: readonly Setting[];
}

export interface ParsedArguments {
  readonly input: Record<string, unknown>;
  readonly globals: Record<string, unknown>;
  readonly settings: Record<string, unknown>;
}

interface Flag {
  readonly name: string;
  readonly type: string;
  readonly into: Record<string, unknown>;
}

function flagsOf(grammar: Grammar, parsed: ParsedArguments): Map<string, Flag> {
  const flags = new Map<string, Flag>();
  const add = (parameters: Parameters, into: Flag['into']) => {
    for (const [name, { spec }] of Object.entries(parameters)) flags.set(flagOf(name), { name, type: spec.type, into });
  };
  const open = grammar.settings.filter(({ isSecret }) => !isSecret);
  add(Object.fromEntries(open.map(({ name, parameter }) => [name, parameter])), parsed.settings);
  add(GLOBAL_PARAMETERS, parsed.globals);
  add(grammar.input, parsed.input);
  return flags;
}

function unknownFlag(spelled: string, grammar: Grammar, flags: Map<string, Flag>): UsageError {
  const secret = grammar.settings.find(({ name }) => flagOf(name) === spelled);
  if (secret)
    return new UsageError(`${spelled} would show a secret to other users; set ${variableOf(secret.name)} instead`);
  const asText = spelled.startsWith('--') ? '' : ', or put -- before it if it is text';
  const hint = suggest(spelled, [...flags.keys(), '--json']);
  return new UsageError(
    `unknown flag ${spelled}; ${hint.startsWith('did') ? hint : 'see --help for the flags'}${asText}`,
  );
}

/** Words beyond the first go on to the next required parameters, as in `path A B`; else they join the first. */
function placePositionals(words: readonly string[], grammar: Grammar, input: Record<string, unknown>): void {
  const [first, ...others] = Object.entries(grammar.input);
  if (words.length === 0) return;
  if (!first || !grammar.hasPositional || first[0] in input)
    throw new UsageError(`unexpected argument "${words[0]}"; see --help`);
  const [name, { spec }] = first;
  const required = others.filter(([other, one]) => one.spec.isRequired && !(other in input)).slice(0, words.length - 1);
  const own = words.slice(0, words.length - required.length);
  for (const [index, [other]] of required.entries()) input[other] = words[own.length + index];
  const isSentence = spec.type === 'string' && !spec.isSymbol && name !== 'dir';
  if (own.length > 1 && spec.type !== 'array' && !isSentence)
    throw new UsageError(`unexpected argument "${own[1]}"; see --help`);
  input[name] = spec.type === 'array' && own.length > 1 ? own : own.join(' ');
}

/** `isLenient` passes over what it does not know, for a first look before the project's plugins are loaded. */
export function parseArguments(argv: readonly string[], grammar: Grammar, isLenient = false): ParsedArguments {
  const parsed: ParsedArguments = { input: {}, globals: {}, settings: {} };
  const flags = flagsOf(grammar, parsed);
  const words: string[] = [];
  const rest = [...argv];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === '--') words.push(...rest.splice(0));
    else if (!FLAG.test(word)) words.push(word);
    else {
      const [, written = '', inline] = /^([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
      const spelled = ALIASES[written] ?? written.replaceAll('_', '-');
      const negated = flags.get(spelled.replace(/^--no-/, '--'));
      const flag = flags.get(spelled) ?? (negated?.type === 'boolean' ? negated : undefined);
      if (!flag && !isLenient) throw unknownFlag(written, grammar, flags);
      if (!spelled.startsWith('--')) continue;
      const hasValue = rest[0] !== undefined && !rest[0].startsWith('--');
      const value = inline ?? (flag?.type === 'boolean' ? flags.has(spelled) : hasValue ? rest.shift() : undefined);
      if (flag && value === undefined) throw new UsageError(`${written} needs a value; see --help`);
      const { name, type, into } = flag ?? {
        name: spelled.slice(2).replace(/-(\w)/g, (_, letter) => letter.toUpperCase()),
        type: '',
        into: parsed.settings,
      };
      into[name] = type === 'array' && name in into ? `${into[name]},${value}` : (value ?? true);
    }
  }
  if (!isLenient || Object.keys(grammar.input).length > 0) placePositionals(words, grammar, parsed.input);
  return parsed;
}
