/** Reads a mapper: each statement is a symbol, which runs for the method of its name in the mapper's interface. */
import {
  type Expr,
  endOfNext,
  type FileBuilder,
  type Islands,
  isElement,
  type MarkupElement,
  parseMarkup,
  Space,
  x,
} from 'spangraph/framework';

const PLACEHOLDERS: Islands = { opening: /[#$]\{/, end: (text, start) => endOfNext(text, '}', start) };
const STATEMENT = /^(select|insert|update|delete)$/;
const PARTS = /^(sql|resultMap)$/;
const NAMES_PART = /^(refid|resultMap|extends|select)$/;
const NAMES_TYPE = /^(resultType|parameterType|type|ofType|javaType)$/;

const attributeOf = ({ attributes }: MarkupElement, name: string) =>
  attributes.find((one) => one.name.text === name)?.value;
const scopeOf = (namespace: string) => `mybatis:${namespace}`;

function split(qualified: string): [string, string] {
  const dot = qualified.lastIndexOf('.');
  return [qualified.slice(0, Math.max(0, dot)), qualified.slice(dot + 1)];
}

function typeNamed(qualified: string): Expr {
  const [packageName, name] = split(qualified);
  return x.namedMember(x.scope(`jvm:${packageName}`), name, Space.Type);
}

/** An element never holds another of its name at this level, so the next closing tag is its own. */
function spanOf(text: string, { name }: MarkupElement): { start: number; end: number } {
  const opened = endOfNext(text, '>', name.end);
  return { start: name.start - 1, end: text[opened - 2] === '/' ? opened : endOfNext(text, `</${name.text}>`, opened) };
}

function linkAttributes(file: FileBuilder, element: MarkupElement, namespace: string): void {
  for (const { name, value } of element.attributes) {
    if (!value) continue;
    const [qualifier, id] = split(value.text);
    const part = x.namedMember(x.scope(scopeOf(qualifier || namespace)), id);
    if (NAMES_PART.test(name.text)) file.reference(name.text === 'select' ? 'calls' : 'references', part, value);
    else if (NAMES_TYPE.test(name.text) && qualifier) file.reference('references', typeNamed(value.text), value);
  }
  for (const child of element.children.filter(isElement)) linkAttributes(file, child, namespace);
}

export async function extract(file: FileBuilder): Promise<void> {
  const mapper = (await parseMarkup({ text: file.text, start: 0, end: file.text.length }, PLACEHOLDERS))
    .filter(isElement)
    .find(({ name }) => name.text === 'mapper');
  const namespace = mapper && attributeOf(mapper, 'namespace');
  if (!mapper || !namespace) return;
  file.doc = `MyBatis statements of ${namespace.text}`;
  file.reference('references', typeNamed(namespace.text), namespace);
  for (const element of mapper.children.filter(isElement)) {
    const [id, tag] = [attributeOf(element, 'id'), element.name.text];
    if (!id || !(STATEMENT.test(tag) || PARTS.test(tag))) continue;
    const symbol = file.symbol({
      name: id.text,
      kind: 'statement',
      node: spanOf(file.text, element),
      nameNode: id,
      signature: `${tag} ${id.text}`,
    });
    file.declare({ scope: scopeOf(namespace.text), name: id.text, form: 'variable', symbol });
    if (STATEMENT.test(tag)) file.reference('backs', x.namedMember(x.instance(typeNamed(namespace.text)), id.text), id);
    linkAttributes(file, element, namespace.text);
  }
}
