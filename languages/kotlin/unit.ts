/** One Kotlin file: its package, its imports, and the class that Java sees its top level as. */

import {
  capitalized,
  type Expr,
  type FileBuilder,
  isCapitalized,
  JvmTrait,
  JvmUnit,
  jvm,
  Names,
  packageScope,
  type SyntaxNode,
  x,
} from 'spangraph/language';
import { append, cached, fileNameOf } from 'spangraph/plugin';
import { kotlin } from './names.js';
import { nameOf } from './syntax.js';

interface Import {
  readonly name: string;
  readonly path: string;
  readonly place: Expr;
}

function namesOf(header: SyntaxNode | undefined): string[] {
  return header?.child('identifier')?.children.map(nameOf) ?? [];
}

export class Unit extends JvmUnit {
  private readonly imports = new Map<string, Import[]>();
  private readonly topLevels = new Map<string, Expr>();
  private readonly ownPackage: Expr;
  private facade: string | undefined;

  constructor(
    file: FileBuilder,
    private readonly root: SyntaxNode,
  ) {
    super(file);
    for (const list of root.childrenOfType('import_list')) for (const header of list.children) this.addImport(header);
    // The prelude keeps everything that Kotlin imports by default in this one package.
    this.wildcards.push(x.scope(packageScope('kotlin')));
    this.enterPackage(namesOf(root.child('package_header')).join('.'));
    this.ownPackage = x.scope(packageScope(this.packageName));
    this.addImportedTypes();
  }

  topLevel(name: string): Expr {
    return cached(this.topLevels, name, () => {
      const imports = this.imports.get(name) ?? [];
      const places = imports.map(({ place }) => place);
      const original = imports[0]?.name ?? name;
      if (original === name) places.push(this.ownPackage, ...this.wildcards, x.scope(packageScope('java.lang')));
      return kotlin.topLevel(original, places, imports.length);
    });
  }

  /** The scope of the class that holds this file's top-level functions for Java, as `TextKt` does for Text.kt. */
  facadeScope(): string {
    if (this.facade) return this.facade;
    const annotations = this.root.childrenOfType('file_annotation').map(({ text }) => text);
    const given = /JvmName\("(\w+)"\)/.exec(annotations.join())?.[1];
    const name = given ?? `${capitalized(fileNameOf(this.file.path).replace(/\.kts?$/, ''))}Kt`;
    const scope = packageScope(this.packageName);
    this.facade = `${scope}/${name}`;
    this.file.declare({
      scope,
      name,
      form: 'type',
      space: Names.Type,
      traits: JvmTrait.JavaOnly,
      members: this.facade,
    });
    return this.facade;
  }

  /** An import may bring a function, which leaves the package's class of that name in reach. */
  private addImportedTypes(): void {
    for (const [alias, [first]] of this.imports) {
      const type = this.qualified(first?.path ?? '');
      this.importedTypes.set(alias, jvm.firstCertain(type.name, [type, x.member(this.ownPackage, alias, Names.Type)]));
    }
  }

  private placeOf(names: readonly string[]): Expr {
    const path = names.join('.');
    return names.some(isCapitalized) ? this.qualified(path) : x.scope(packageScope(path));
  }

  private addImport(header: SyntaxNode): void {
    const names = namesOf(header);
    const at = header.child('identifier');
    const name = names.at(-1);
    if (!at || !name) return;
    const path = names.join('.');
    if (header.child('wildcard_import')) {
      this.wildcards.push(this.placeOf(names));
      this.file.imports(path, at, this.qualified(path));
      return;
    }
    const place = this.placeOf(names.slice(0, -1));
    const alias = nameOf(header.child('import_alias')?.children[0]) || name;
    append(this.imports, alias, { name, path, place });
    this.file.imports(path, at, kotlin.imported(name, place));
  }
}
