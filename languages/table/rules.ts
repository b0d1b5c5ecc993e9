/** A row with its paths compiled and its rules listed by node type. */

import type { SyntaxNode } from 'spangraph/language';
import { append, cached } from 'spangraph/plugin';
import { compilePath, type Path } from './path.js';
import type { CallRule, DefinitionRule, Row, Rule } from './row.js';

const DEFAULT_PRIVATE = '^(local|static) |\\b(file)?private ';
const NONE: readonly SyntaxNode[] = [];

export interface Match<R extends Rule> {
  readonly rule: R;
  readonly names: readonly SyntaxNode[];
}

export interface QualifiedName {
  readonly qualifier: string;
  readonly name: string;
}

function byNodeType<R extends Rule>(rules: readonly R[] = []): ReadonlyMap<string, readonly R[]> {
  const listed = new Map<string, R[]>();
  for (const rule of rules) for (const type of rule.node.split(/\s+/)) append(listed, type, rule);
  return listed;
}

export class Rules {
  readonly definitions: ReadonlyMap<string, readonly DefinitionRule[]>;
  readonly calls: ReadonlyMap<string, readonly CallRule[]>;
  readonly imports: ReadonlyMap<string, readonly Rule[]>;
  readonly locals: ReadonlyMap<string, readonly Rule[]>;
  readonly skip: ReadonlyMap<string, readonly Rule[]>;
  readonly wrappers: ReadonlySet<string>;
  readonly privateSignature: RegExp;
  private readonly paths = new Map<string, Path>();

  constructor(readonly row: Row) {
    this.definitions = byNodeType(row.definitions);
    this.calls = byNodeType(row.calls);
    this.imports = byNodeType(row.imports);
    this.locals = byNodeType(row.locals);
    this.skip = byNodeType(row.skip?.map((rule) => ({ ...rule, name: '.' })));
    this.wrappers = new Set(row.wrappers?.split(' '));
    this.privateSignature = new RegExp(row.private ?? DEFAULT_PRIVATE);
  }

  follow(path: string | undefined, node: SyntaxNode): readonly SyntaxNode[] {
    return path ? cached(this.paths, path, () => compilePath(path))(node) : NONE;
  }

  match<R extends Rule>(rules: ReadonlyMap<string, readonly R[]>, node: SyntaxNode): Match<R> | undefined {
    for (const rule of rules.get(node.type) ?? []) {
      if (rule.when && this.follow(rule.when, node).length === 0) continue;
      const names = this.follow(rule.name ?? 'name:', node);
      if (names.length > 0) return { rule, names };
    }
    return undefined;
  }

  /** Cuts `a.b.c` into `a.b` and `c`. */
  split(text: string): QualifiedName {
    let cut = 0;
    let start = 0;
    for (const separator of this.row.separators ?? ['.']) {
      const at = text.lastIndexOf(separator);
      if (at > 0 && at + separator.length > start && at + separator.length < text.length) {
        cut = at;
        start = at + separator.length;
      }
    }
    return { qualifier: text.slice(0, cut).trim(), name: text.slice(start).trim() };
  }

  /** A name as it is compared. */
  fold(name: string): string {
    return this.row.ignoresCase ? name.toLowerCase() : name;
  }
}

/** A name or a path without the quotes or brackets around it. */
export function plainText(node: SyntaxNode): string {
  const text = node.text.replace(/\s+/g, ' ').trim();
  return /^(["'`]).*\1$|^<[\w./-]+>$|^\{.*\}$/.test(text) ? text.slice(1, -1) : text;
}
