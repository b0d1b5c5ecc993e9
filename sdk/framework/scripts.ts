/** What the frameworks of TypeScript and JavaScript share. */
import { posix } from 'node:path';
import type { FileBuilder } from '../../core/extract/file-builder.js';
import type { Expr } from '../../core/facts/expr.js';
import type { Linker } from '../../core/link/linker.js';
import { type LinkedFile, UNKNOWN, type Value } from '../../core/link/values.js';
import type { Prelude } from '../../core/plugin/language.js';
import type { SyntaxNode } from '../../core/syntax/tree.js';
import { folderOf } from '../../core/util/paths.js';
import { THIS_MEMBER } from '../language/scripts.js';
import type { FrameworkFile } from './file.js';
import { type Word, Written } from './written.js';

export const SCRIPT_LANGUAGES: readonly string[] = ['typescript', 'tsx', 'javascript'];

/** The declarations in `prelude/NAME.d.ts` beside a plugin's module, which is given by its `import.meta.url`. */
export function scriptPrelude(name: string, moduleUrl: string): Prelude {
  return { language: 'typescript', url: new URL(`./prelude/${name}.d.ts`, moduleUrl) };
}

/** A member of an object literal or of a type literal. */
export interface Property {
  readonly key: Word;
  /** The whole member. */
  readonly node: SyntaxNode;
  /** Its value without parentheses and assertions. A method or a shorthand is its own value. */
  readonly value: SyntaxNode;
}

export function propertiesOf(object: SyntaxNode | undefined): Property[] {
  const members = object?.type === 'object' || object?.type === 'object_type' ? object.children : [];
  return members.flatMap((node) => {
    const key = node.type === 'shorthand_property_identifier' ? node : (node.field('key') ?? node.field('name'));
    return key ? { key: new Written(key).word ?? key, node, value: new Written(node.field('value')).node ?? node } : [];
  });
}

export function propertyOf(object: SyntaxNode | undefined, name: string): SyntaxNode | undefined {
  return propertiesOf(object).find(({ key }) => key.text === name)?.value;
}

/** Says what `this` is in the functions of an object literal. */
export function bindThis(file: FrameworkFile, object: SyntaxNode | undefined, self: Expr): void {
  declareBeside(file, object, THIS_MEMBER, self);
}

/** Declares a name in the scope of an object literal's functions, if it has any. */
export function declareBeside(file: FrameworkFile, object: SyntaxNode | undefined, name: string, type: Expr): void {
  const functions = propertiesOf(object).map(({ node }) =>
    file.declarationAt((node.field('key') ?? node.field('name') ?? node).start),
  );
  const scope = functions.find((declaration) => declaration?.form === 'function')?.scope;
  if (scope) file.source.declare({ scope, name, form: 'alias', type });
}

export function importsAny({ specifiers }: FileBuilder, pattern: RegExp): boolean {
  return [...specifiers].some((specifier) => pattern.test(specifier));
}

/** What `from` gets by importing a path of the repository, which may lack its extension or name a folder. */
export function moduleAtPath(path: string, from: LinkedFile, linker: Linker): Value {
  const relative = posix.relative(`/${folderOf(from.path)}`, `/${path}`);
  return from.policy.resolveModule?.(`./${relative}`, from, linker) ?? UNKNOWN;
}
