/** Compiles a tag: a component is constructed, with its attributes as properties, and a tag helper reads the model. */
import { type Piece, partOf, type Word } from 'spangraph/framework';
import { TAGS } from './names.js';

/** Whether a parameter takes text or code depends on its type, which is seldom in the repository. Its name hints at it. */
const TAKES_TEXT =
  /(Class|Style|Title|Label|Text|Name|Placeholder|Id|Href|Url|Header|Message|Description|Format|Roles|Policy|Context)$/;
const LOOKS_LIKE_CODE = /=>|^[!(]*[A-Za-z_][\w?!]*(\.\w[\w?!]*)*(\(.*\))?$/s;
const DIRECTIVE_WITH_CODE = /^@(bind|on|ref$|key$|attributes$)(?!.*:(event|format)$)/;
const NAMES_MODEL = /^asp-(for|validation-for)$/;

export interface Attribute {
  readonly name: Word;
  /** Without its quotes. */
  readonly value: Word;
  /** What follows each `@` in it. */
  readonly expressions: readonly Word[];
}

interface WrittenTag {
  readonly name: Word;
  readonly attributes: readonly Attribute[];
  readonly isEmpty: boolean;
}

export interface Tag extends WrittenTag {
  /** Its code opened a block, which its end must close. */
  readonly isBlock: boolean;
}

function codeOf({ name, value, expressions }: Attribute, tag: string): Piece[][] {
  const isWhole = expressions[0]?.start === value.start + 1 && expressions[0].end === value.end;
  if (DIRECTIVE_WITH_CODE.test(name.text) && value.text && !isWhole) {
    return [[value.text.startsWith('@') ? partOf(value, 1) : value]];
  }
  if (expressions.length > 0 || !value.text) return expressions.map((expression) => [expression]);
  if (NAMES_MODEL.test(name.text) || (tag === 'partial' && name.text === 'for')) return [['Model.', value]];
  const isParameter = /^[A-Z]/.test(tag) && /^[A-Z]/.test(name.text) && !TAKES_TEXT.test(name.text);
  const takesCode = isParameter || name.text === 'asp-items' || (tag === 'partial' && name.text === 'model');
  return takesCode && LOOKS_LIKE_CODE.test(value.text) ? [[value]] : [];
}

/** `Value` in `@bind-Value` too. */
function parameterOf({ name }: Attribute): Word | undefined {
  const parameter = name.text.startsWith('@bind-') ? partOf(name, '@bind-'.length) : name;
  return /^[A-Z]\w*$/.test(parameter.text) ? parameter : undefined;
}

/** The templates inside a list component are handed its items, as `context` or under the name that it states. */
function contextOf({ name, attributes }: WrittenTag): Piece[] {
  const source = attributes.find((one) => /^(Items|Data)$/.test(one.name.text));
  const [items] = source ? codeOf(source, name.text) : [];
  const alias = attributes.find((one) => one.name.text === 'Context')?.value.text;
  const spelled = items?.map((piece) => (typeof piece === 'string' ? piece : piece.text)).join('');
  const item = spelled ? [`var context = (${spelled}).First();`] : [];
  return alias && /^\w+$/.test(alias) ? [...item, `var ${alias} = context;`] : item;
}

export function compileTag(tag: WrittenTag, output: Piece[]): Tag {
  const { name, attributes } = tag;
  const isComponent = /^([A-Z]\w*\.)*[A-Z]\w*$/.test(name.text);
  const properties: Piece[] = [];
  for (const attribute of attributes) {
    const code = codeOf(attribute, name.text);
    const parameter = isComponent && parameterOf(attribute);
    if (parameter) properties.push(parameter, ' = ', ...(code.shift() ?? ['null']), ', ');
    for (const expression of code) output.push('_ = ', ...expression, ';\n');
    if (name.text === 'partial' && attribute.name.text === 'name' && /^[\w/.~-]+$/.test(attribute.value.text)) {
      output.push('Html.Partial("', attribute.value, '");\n');
    }
  }
  if (!isComponent) return { ...tag, isBlock: false };
  output.push(`new ${TAGS}.`, partOf(name, name.text.lastIndexOf('.') + 1), ' { ', ...properties, '};\n');
  const context = contextOf(tag);
  if (context.length > 0) output.push('{', ...context);
  return { ...tag, isBlock: context.length > 0 };
}
