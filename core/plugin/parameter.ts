/** Parameters of tools and commands, and settings. One description gives a flat JSON Schema, a flag and a check. */
import type { GraphSymbol } from '../graph/symbol.js';
import { UsageError } from '../util/errors.js';

const MAX_TEXT_LENGTH = 20_000;

export interface ParameterSpec {
  readonly type: 'string' | 'integer' | 'number' | 'boolean' | 'array' | 'object';
  readonly description: string;
  readonly isRequired?: boolean;
  readonly fallback?: unknown;
  readonly choices?: readonly string[];
  readonly min?: number;
  readonly max?: number;
  /** Core looks the text up, and the tool gets a symbol. */
  readonly isSymbol?: boolean;
  /** The tool cuts the text itself, so none is refused for its length. */
  readonly isUnbounded?: boolean;
  /** A `file:line` in a file without nodes, or a string that several files share, gives a stand-in for its file. */
  readonly takesAnyLine?: boolean;
  /** More JSON Schema, for a structured value. */
  readonly schema?: Record<string, unknown>;
  /** Checks a structured value, and throws a `UsageError` if it is wrong. */
  readonly check?: (value: unknown) => unknown;
}

export class Parameter<Value> {
  declare readonly value: Value;

  constructor(readonly spec: ParameterSpec) {}

  required(): Parameter<NonNullable<Value>> {
    return new Parameter({ ...this.spec, isRequired: true });
  }

  default(fallback: NonNullable<Value>): Parameter<NonNullable<Value>> {
    return new Parameter({ ...this.spec, fallback });
  }
}

export type Parameters = Readonly<Record<string, Parameter<unknown>>>;
export type ValuesOf<Input extends Parameters> = { -readonly [Name in keyof Input]: Input[Name]['value'] };
type Bounds = Pick<ParameterSpec, 'min' | 'max'>;

export const parameter = {
  text: (description: string) => new Parameter<string | undefined>({ type: 'string', description }),
  /** A text of any length, such as one that was pasted. The tool must cut it, and say so. */
  longText: (description: string) =>
    new Parameter<string | undefined>({ type: 'string', description, isUnbounded: true }),
  integer: (description: string, bounds: Bounds = {}) =>
    new Parameter<number | undefined>({ type: 'integer', description, min: 0, ...bounds }),
  number: (description: string, bounds: Bounds = {}) =>
    new Parameter<number | undefined>({ type: 'number', description, min: 0, ...bounds }),
  flag: (description: string) => new Parameter<boolean>({ type: 'boolean', description, fallback: false }),
  choice: <const Choice extends string>(description: string, choices: readonly Choice[]) =>
    new Parameter<Choice | undefined>({ type: 'string', description, choices }),
  /** A list of strings. As a flag or a variable it is comma-separated. */
  list: (description: string, choices?: readonly string[]) =>
    new Parameter<string[] | undefined>({ type: 'array', description, choices }),
  /** An array of objects, or an object. As a flag it is JSON. */
  structured: <Value>(description: string, schema: { type: 'array' | 'object' }, check: (value: unknown) => Value) =>
    new Parameter<Value | undefined>({ type: schema.type, description, schema, check }),
};

export function symbolParameter(
  description = 'Name, Type.name, id, file or file:line',
  options: Pick<ParameterSpec, 'takesAnyLine'> = {},
): Parameter<GraphSymbol> {
  return new Parameter({ type: 'string', description, isRequired: true, isSymbol: true, ...options });
}

export function jsonSchemaOf(parameters: Parameters): { type: 'object'; [keyword: string]: unknown } {
  const properties = Object.entries(parameters).map(([name, { spec }]) => {
    const { type, description, choices, fallback, schema } = spec;
    const values = choices && { enum: choices };
    const shape = schema ?? (type === 'array' ? { items: { type: 'string', ...values } } : values);
    return [name, { type, ...shape, ...(description && { description }), ...(fallback ? { default: fallback } : {}) }];
  });
  const required = Object.keys(parameters).filter((name) => parameters[name]?.spec.isRequired);
  return { type: 'object', properties: Object.fromEntries(properties), ...(required.length > 0 && { required }) };
}

/** Splits at commas, but not inside brackets, where overload ids and globs have their own. */
function splitList(text: string): string[] {
  const items = [''];
  let depth = 0;
  for (const character of text) {
    if ('([{<'.includes(character)) depth++;
    if (')]}>'.includes(character)) depth--;
    if (character === ',' && depth <= 0) items.push('');
    else items[items.length - 1] += character;
  }
  return items.map((item) => item.trim()).filter(Boolean);
}

const BOOLEANS: Record<string, boolean> = {
  true: true,
  1: true,
  yes: true,
  on: true,
  false: false,
  0: false,
  no: false,
  off: false,
};

/** Checks one value. Text is accepted for every type, since flags, variables and some clients send nothing else. */
export function readParameter({ spec }: Parameter<unknown>, raw: unknown, label: string): unknown {
  if (raw === undefined || raw === null || (raw === '' && spec.isRequired)) {
    if (spec.isRequired) throw new UsageError(`${label} is required: ${spec.description}`);
    return spec.fallback;
  }
  const wrong = (wanted: string, given: unknown = raw) =>
    new UsageError(`${label} must be ${wanted}, not ${JSON.stringify(given).slice(0, 60)}`);
  const readText = (value: unknown): string => {
    if (typeof value !== 'string' && typeof value !== 'number') throw wrong('text', value);
    const text = String(value);
    if (text.length > MAX_TEXT_LENGTH && !spec.isUnbounded)
      throw new UsageError(`${label} is over ${MAX_TEXT_LENGTH} characters; shorten it`);
    if (spec.choices && !spec.choices.includes(text)) throw wrong(`one of ${spec.choices.join(', ')}`, text);
    return text;
  };
  if (spec.check) {
    try {
      return spec.check(typeof raw === 'string' ? JSON.parse(raw) : raw);
    } catch (error) {
      throw error instanceof SyntaxError ? wrong(`a JSON ${spec.type}`) : error;
    }
  }
  if (spec.type === 'string') return readText(raw);
  if (spec.type === 'array')
    return (Array.isArray(raw) ? raw : splitList(typeof raw === 'string' ? raw : readText(raw))).map(readText);
  if (spec.type === 'boolean') {
    const value = BOOLEANS[String(raw).toLowerCase()];
    if (typeof value !== 'boolean') throw wrong('true or false');
    return value;
  }
  const number = typeof raw === 'string' && raw.trim() !== '' ? Number(raw) : raw;
  const { min = 0, max = Number.MAX_SAFE_INTEGER } = spec;
  const isNumber = typeof number === 'number' && (spec.type === 'number' || Number.isInteger(number));
  if (isNumber && number >= min && number <= max) return number;
  const range = spec.max === undefined ? `of at least ${min}` : `from ${min} to ${max}`;
  throw wrong(`${spec.type === 'integer' ? 'a whole number' : 'a number'} ${range}`);
}
