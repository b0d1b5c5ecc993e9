/** Types in the JSDoc comments of JavaScript: annotations, imports and definitions. */
import { type Expr, Space, type SyntaxNode, x } from 'spangraph/language';
import type { Context } from './context.js';
import { hideImportTypes } from './grammar-gaps.js';
import { bindImports, readImport } from './imports.js';
import { lowerType, typeVariableId } from './types.js';

interface Tag {
  readonly tag: string;
  readonly type: string;
  readonly name: string;
  /** All that follows the type. */
  readonly rest: string;
}

export interface DocumentedSignature {
  readonly typeParameters: Expr[];
  readonly parameters: ReadonlyMap<string, Expr>;
  readonly returns: Expr | undefined;
}

const DEFINING = new Set(['typedef', 'callback']);
const PRIMITIVES = /^(string|number|boolean)$/i;
const VAGUE = /^(\*|\?|any|unknown|object|function|mixed)$/i;

/** The offset after the brace that closes the one at `start`. */
function afterBraces(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    if (text[at] === '{') depth++;
    else if (text[at] === '}' && --depth === 0) return at + 1;
  }
  return text.length;
}

function tagsOf(comment: SyntaxNode | undefined): Tag[] {
  const raw = comment?.isComment ? comment.text : '';
  if (!raw.startsWith('/**')) return [];
  const blocks = raw
    .slice(3, -2)
    .replace(/^[ \t]*\*/gm, '')
    .split(/(?:^|\s)@(?=[a-z])/)
    .slice(1);
  return blocks.map((block) => {
    const [head = '', tag = ''] = /^(\w+)\s*/.exec(block) ?? [];
    const end = block[head.length] === '{' ? afterBraces(block, head.length) : head.length;
    const name = /^\s*\[?([\w$.]+)/.exec(block.slice(end))?.[1] ?? '';
    return {
      tag,
      name,
      rest: block.slice(end),
      type: block.slice(head.length + 1, Math.max(head.length + 1, end - 1)).trim(),
    };
  });
}

/** Parses TypeScript that was made from a comment. Its offsets mean nothing in the file, so its uses go to the comment. */
function readSnippet<Result>(
  text: string,
  comment: SyntaxNode,
  context: Context,
  read: (statement: SyntaxNode | undefined) => Result,
): Result {
  const { file, source } = context;
  const { references, symbols } = file;
  const [firstReference, firstSymbol] = [references.length, symbols.length];
  source.written = text;
  const result = read(source.parseType?.(hideImportTypes(text)).children[0]);
  source.written = file.text;
  // Names in comments are often loose, so only those that the file knows count.
  for (const reference of references.splice(firstReference)) {
    if (reference.expr.args[0] !== context.outside) references.push({ ...reference, at: comment });
  }
  symbols.length = firstSymbol;
  return result;
}

function lowerText(text: string, comment: SyntaxNode, context: Context): Expr {
  const cleaned = text
    .replace(/^[?!]|=$/g, '')
    .replace(/^\.\.\.(.*)/s, '($1)[]')
    .replaceAll('.<', '<');
  if (!cleaned || VAGUE.test(cleaned)) return x.unknown;
  if (PRIMITIVES.test(cleaned)) return context.source[cleaned.toLowerCase() as 'string' | 'number' | 'boolean'];
  return readSnippet(`let _: ${cleaned}`, comment, context, (statement) =>
    lowerType(statement?.children[0]?.field('type'), context),
  );
}

function bindTemplates(tags: readonly Tag[], comment: SyntaxNode, context: Context): Expr[] {
  return tags
    .filter(({ tag }) => tag === 'template')
    .flatMap(({ type, rest }) => {
      const bound = lowerText(type, comment, context);
      const names = /^\s*\[?([\w$]+(?:\s*,\s*[\w$]+)*)/.exec(rest)?.[1]?.split(/\s*,\s*/) ?? [];
      return names.map((name) => {
        const variable = x.typeVariable(typeVariableId(name, context), bound);
        context.types.bind(name, { variable });
        return variable;
      });
    });
}

/** The fields that tags such as `@param {T} options.name` or `@property {T} name` describe. */
function fieldsOf(tags: readonly Tag[], prefix: string, comment: SyntaxNode, context: Context): Expr[] {
  return tags
    .filter(({ name }) => name.startsWith(prefix) && !name.includes('.', prefix.length))
    .map(({ name, type }) => x.named(name.slice(prefix.length), lowerText(type, comment, context)));
}

/** The `@type` of the comment before a statement, a member or a parenthesis. */
export function documentedType(node: SyntaxNode, context: Context): Expr | undefined {
  const comment = context.source.parseType && node.previous;
  const tag = tagsOf(comment).find(({ tag }) => tag === 'type');
  const type = comment && tag ? lowerText(tag.type, comment, context) : x.unknown;
  return type === x.unknown ? undefined : type;
}

function signatureOf(tags: readonly Tag[], comment: SyntaxNode, context: Context): DocumentedSignature {
  const typeParameters = bindTemplates(tags, comment, context);
  const typeOf = (...names: string[]) => {
    const found = tags.find(({ tag }) => names.includes(tag));
    const type = found && lowerText(found.type, comment, context);
    return type === x.unknown ? undefined : type;
  };
  const described = tags.filter(({ tag }) => tag === 'param');
  const parameters = new Map<string, Expr>();
  for (const [position, { name, type: text }] of described.filter(({ name }) => !name.includes('.')).entries()) {
    const fields = fieldsOf(described, `${name}.`, comment, context);
    const type = fields.length > 0 ? x.shape(fields) : lowerText(text, comment, context);
    // A destructured parameter has no name, only a position.
    if (type !== x.unknown) parameters.set(name, type).set(`#${position}`, type);
  }
  context.self = typeOf('this') ?? context.self;
  return { typeParameters, parameters, returns: typeOf('return', 'returns') };
}

/** What the comment above a function or a class says. Its `@template` names come into scope. */
export function documentedSignature(span: SyntaxNode, context: Context): DocumentedSignature | undefined {
  const comment = context.source.parseType && span.previous;
  const tags = tagsOf(comment);
  const describesType = tags.some(({ tag }) => DEFINING.has(tag));
  return comment && tags.length > 0 && !describesType ? signatureOf(tags, comment, context) : undefined;
}

function definedType({ tag, type }: Tag, tags: readonly Tag[], comment: SyntaxNode, context: Context): [Expr, Expr[]] {
  const { typeParameters, parameters, returns = x.unknown } = signatureOf(tags, comment, context);
  if (tag === 'callback') {
    const names = tags.filter(({ tag, name }) => tag === 'param' && !name.includes('.'));
    return [
      x.signature(
        names.map(({ name }) => x.parameter(name, parameters.get(name))),
        returns,
      ),
      typeParameters,
    ];
  }
  const fields = fieldsOf(
    tags.filter(({ tag }) => tag === 'property' || tag === 'prop'),
    '',
    comment,
    context,
  );
  return [fields.length > 0 ? x.shape(fields) : lowerText(type, comment, context), typeParameters];
}

/** Reads `@import`, `@typedef` and `@callback` in the comments at the top level. Each type that they define is exported. */
export function readTypeComments(root: SyntaxNode | undefined, context: Context): void {
  const { file, scope, source } = context;
  const comments = (root?.allChildren ?? []).filter(
    (node) => node.isComment && /@(typedef|callback|import)/.test(node.text),
  );
  const found = comments.flatMap((comment) => tagsOf(comment).map((tag, _, tags) => ({ ...tag, tags, comment })));
  for (const { type, rest, comment } of found.filter(({ tag }) => tag === 'import')) {
    readSnippet(`import type ${type && `{${type}}`}${rest}`, comment, context, (statement) => {
      if (statement) bindImports(statement, context);
      if (statement) readImport(statement, context);
    });
  }
  const definitions = found.filter(({ tag, name }) => DEFINING.has(tag) && name);
  for (const { name } of definitions) context.bindType(name);
  for (const definition of definitions) {
    const { name, tags, comment } = definition;
    const [type, typeParameters] = definedType(definition, tags, comment, context.inside(name));
    const declaration = file.declare({ scope, name, form: 'typeAlias', type, typeParameters });
    file.declare({ scope: source.exports, name, form: 'alias', space: Space.Type, type: x.declared(declaration) });
  }
}
