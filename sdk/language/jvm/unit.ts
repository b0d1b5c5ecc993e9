/** What a Java and a Kotlin file have in common: a package, imports of types, and classes that nest. */

import type { DeclarationDraft } from '../../../core/extract/drafts.js';
import type { FileBuilder } from '../../../core/extract/file-builder.js';
import type { Locals } from '../../../core/extract/locals.js';
import { type Expr, x } from '../../../core/facts/expr.js';
import { cached } from '../../../core/util/collections.js';
import { ARRAY, jvm, OWN_PACKAGE, PACKAGE_MARKER, packageScope } from './names.js';

/** A class whose body is being read. */
export interface Enclosing {
  readonly declaration: DeclarationDraft;
  readonly self: Expr;
  readonly outer: Enclosing | undefined;
  /** Names that are not local, so that each is one expression. */
  readonly names: Map<unknown, Expr>;
}

export interface TypeBinding {
  readonly expr: Expr;
  /** The class in whose body it is declared. */
  readonly owner: Enclosing | undefined;
}

export class JvmUnit {
  packageName = '';
  /** Types that a single import names. */
  readonly importedTypes = new Map<string, Expr>();
  /** The packages and types whose members are all imported. */
  protected readonly wildcards: Expr[] = [];
  private places: Expr[] = [];
  private readonly shared = new Map<string, Expr>();
  private readonly types = new Map<string, Expr>();
  private readonly instances = new Map<Expr, Expr>();

  constructor(readonly file: FileBuilder) {}

  /** Call it after the imports are read. */
  enterPackage(name: string): void {
    const { file } = this;
    this.packageName = name;
    this.places = [x.scope(packageScope(name)), ...this.wildcards, x.scope(packageScope('java.lang'))];
    this.types.clear();
    if (!file.isPrelude) file.declare({ scope: file.path, name: OWN_PACKAGE, form: 'variable', tag: name });
    // Tests often sit in a dependency's package, to reach what it hides.
    if (!file.isPrelude && !file.isTest)
      file.declare({ scope: packageScope(name), name: PACKAGE_MARKER, form: 'variable' });
  }

  /** A type, or a type variable, by its simple name inside `owner`. */
  type(name: string, bindings: Locals<TypeBinding>, owner: Enclosing | undefined): Expr {
    const binding = bindings.get(name);
    if (binding && (binding.owner === owner || binding.expr.op === 'typeVariable')) return binding.expr;
    const imported = binding ? undefined : this.importedTypes.get(name);
    if (imported || !owner) return imported ?? binding?.expr ?? this.typeInPackages(name);
    return cached(owner.names, binding ?? `type ${name}`, () => {
      const heirs: Expr[] = [];
      for (let heir: Enclosing | undefined = owner; heir && heir !== binding?.owner; heir = heir.outer) {
        if (heir.declaration.supertypes.length > 0) heirs.push(heir.self);
      }
      return jvm.inheritedType(name, heirs, binding?.expr ?? this.typeInPackages(name));
    });
  }

  /** Where a type is declared. Modules may each define a class of one name, so members are kept by file. */
  placeOfType(name: string, owner: Enclosing | undefined, isLocal: boolean) {
    const home = isLocal ? this.file.localScope() : owner?.declaration.members;
    const qualifier = owner?.declaration.tag ?? this.packageName;
    return {
      scope: home ?? packageScope(this.packageName),
      members: home ? `${home}.${name}` : `${this.file.path}#${name}`,
      tag: qualifier ? `${qualifier}.${name}` : name,
    };
  }

  qualified(path: string): Expr {
    return cached(this.shared, path, () => jvm.qualified(path));
  }

  primitive(name: string): Expr {
    return cached(this.shared, ` ${name}`, () => jvm.primitive(name));
  }

  instance(type: Expr): Expr {
    return cached(this.instances, type, () => x.instance(type));
  }

  /** A value of a class of `java.lang`. */
  standard(name: string, args: readonly Expr[] = []): Expr {
    return this.instance(x.apply(this.qualified(`java.lang.${name}`), args));
  }

  arrayOf(element: Expr): Expr {
    return this.standard(ARRAY, [element]);
  }

  /** A type that neither this file declares nor a single import names. */
  protected typeInPackages(name: string): Expr {
    return cached(this.types, name, () => jvm.typeIn(name, this.places));
  }
}
