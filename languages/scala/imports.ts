/** Package clauses, imports and exports. */
import {
  type Expr,
  type LexicalScope,
  PACKAGE_MARKER,
  packageScope,
  Space,
  type SyntaxNode,
  x,
} from 'spangraph/language';
import { ENCLOSING, OPENED, PACKAGES, TERM } from './names.js';
import { isName, nameOf } from './syntax.js';
import { rootOf } from './types.js';

/** The scope inside a package that stands in the one of `outer`. */
export function enterPackage(names: readonly string[], outer: LexicalScope): LexicalScope {
  const { file, home } = outer;
  const root = packageScope('');
  let path = home.startsWith(root) ? home.slice(root.length) : '';
  for (const name of names) {
    path = path ? `${path}.${name}` : name;
    if (file.isPrelude) continue;
    file.declare({ scope: PACKAGES, name: path, form: 'variable' });
    file.declare({ scope: ENCLOSING, name: `${file.path} ${name}`, form: 'variable' });
  }
  // Tests often sit in a dependency's package, to reach what it hides.
  if (!file.isPrelude && !file.isTest)
    file.declare({ scope: packageScope(path), name: PACKAGE_MARKER, form: 'variable' });
  const scope = outer.child({ home: packageScope(path) });
  scope.open(x.scope(scope.home));
  return scope;
}

/** Notes something that may bring a dependency's extension methods into the file. */
export function noteOpened(opened: Expr, { file }: LexicalScope): void {
  if (!file.isPrelude) file.declare({ scope: OPENED, name: file.path, form: 'variable', type: opened });
}

/** One of the clauses between commas: the names that lead to an owner, and what is taken from it. */
interface Clause {
  readonly path: SyntaxNode[];
  readonly selectors: readonly SyntaxNode[];
}

function clausesOf(node: SyntaxNode): Clause[] {
  const runs: SyntaxNode[][] = [];
  for (const part of node.children) {
    if (part.previous?.type === '.') runs.at(-1)?.push(part);
    else runs.push([part]);
  }
  return runs.map((run) => {
    const last = run.at(-1) as SyntaxNode;
    return { path: run.slice(0, -1), selectors: last.type === 'namespace_selectors' ? last.children : [last] };
  });
}

function ownerOf([first, ...others]: readonly SyntaxNode[], scope: LexicalScope): Expr {
  const root = x.scope(packageScope(''));
  const start = !first || first.text === '_root_' ? root : rootOf(first, scope);
  return others.reduce((owner, name) => x.member(owner, nameOf(name), TERM), start);
}

/** An export makes its names members of the place where it stands, while an import only binds them. */
export function lowerImport(node: SyntaxNode, scope: LexicalScope): void {
  const isExport = node.type === 'export_declaration';
  for (const { path, selectors } of clausesOf(node)) {
    const owner = ownerOf(path, scope);
    const prefix = path.map(nameOf).join('.');
    const hidden: string[] = [];
    for (const selector of selectors) {
      const nameNode = isName(selector) ? selector : selector.field('name');
      const name = nameOf(nameNode);
      const alias = nameOf(selector.field('alias')) || name;
      if (alias !== name) hidden.push(name);
      if (nameNode && alias !== '_') {
        const [term, type] = [x.member(owner, name, TERM), x.member(owner, name, Space.Type)];
        scope.file.imports(`${prefix}.${name}`, nameNode, x.custom('firstCertain', [type, term], name));
        if (isExport) scope.declare({ name: alias, form: 'alias', type: x.member(owner, name, Space.Any) });
        else {
          scope.bind(alias, term, Space.Value);
          scope.bind(alias, type, Space.Type);
        }
      } else if (!nameNode) {
        scope.file.imports(prefix, path.at(-1) ?? selector, owner);
        noteOpened(owner, scope);
        if (!/^[_*]$/.test(selector.text)) continue;
        if (isExport) scope.declare({ name: '*', form: 'alias', type: owner });
        scope.open(hidden.length > 0 ? x.custom('without', [owner], hidden.join(' ')) : owner);
        // The members of a class win over what its body imports whole.
        if (scope.context.holder) scope.open(scope.context.holder);
      }
    }
  }
}
