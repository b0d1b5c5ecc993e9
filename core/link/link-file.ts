/** Gives each reference of one file its outcome: an edge, a package use, a broken reference or a possible site. */

import { Trait } from '../facts/declaration.js';
import { FILE_SLOT, type Holding, NO_SLOT, type Reference } from '../facts/facts.js';
import type { CallChoice } from './calls.js';
import type { Linker } from './linker.js';
import type { SharedKeys } from './memo.js';
import { overriddenBy } from './overrides.js';
import {
  type External,
  type ExternalName,
  type LinkedDeclaration,
  type LinkedExpr,
  type LinkedFile,
  operand,
  optionsOf,
  UNKNOWN,
  type Value,
} from './values.js';

/** One site of an edge. A line of 0 stands for the line of the symbol that it starts at. */
export interface LinkSite {
  /** The file of `from`, if it is not the linked one. */
  readonly fromFile?: number;
  readonly from: number;
  readonly targetFile: number;
  readonly targetSlot: number;
  readonly relation: string;
  readonly isInferred: boolean;
  readonly line: number;
}

export interface NamedSite {
  readonly name: string;
  /** As in `LinkSite`. */
  readonly fromFile?: number;
  readonly from: number;
  readonly line: number;
}

export interface BrokenReference extends NamedSite {
  readonly relation: string;
  /** Why the arguments do not fit, or '' if the name itself is missing. */
  readonly problem: string;
  /** What is wrong, if a link pass found it. Such a reference is surely broken. */
  readonly cause?: string | undefined;
}

export interface PackageUse extends ExternalName {
  readonly relation: string;
  readonly from: number;
  readonly line: number;
}

export interface FileLinks {
  readonly sites: LinkSite[];
  readonly possible: NamedSite[];
  /** Names proven to belong to a builtin or a dependency, and inherited members, each written as `Receiver.member`. */
  readonly noted?: NamedSite[];
  readonly broken: BrokenReference[];
  readonly packages: PackageUse[];
  /** The keys that linking asked for. */
  asked: Int32Array;
  shared?: SharedKeys;
}

const WRAPPERS = new Set(['call', 'construct', 'apply', 'instance', 'inferred', 'firstKnown', 'typed']);
const MADE_IN_PLACE = new Set(['call', 'construct', 'literal', 'concat', 'shape', 'tuple', 'signature', 'argument']);
const UNSPELLED = new Set(['argument', 'literal', 'typeVariable']);

function unwrapped(reference: LinkedExpr): LinkedExpr {
  let expr = reference;
  while (WRAPPERS.has(expr.op)) expr = operand(expr);
  return expr;
}

/** The name that a reference spells, if the expression shows it. A custom operation names itself by its `name`. */
function spelledName(reference: LinkedExpr): string {
  const expr = unwrapped(reference);
  return UNSPELLED.has(expr.op) ? '' : expr.name;
}

/** The declaration that a value was named by. */
export function declarationOf(value: Value): LinkedDeclaration | undefined {
  if (value.origin) return value.origin;
  if (value.kind === 'function') return value.overloads[0]?.declaration;
  if (value.kind === 'type') return value.of.kind === 'instance' ? value.of.declaration : undefined;
  return value.kind === 'instance' || value.kind === 'scope' ? value.declaration : undefined;
}

/** A variable that may hold one of several things is itself what a reference names. */
function targetsOf(value: Value): readonly Value[] {
  return value.origin ? [value] : optionsOf(value);
}

/** Whether a name surely is a dependency's. A field of its object may not be: a settings object forwards ours. */
function isSurelyForeign(value: External, name: string, relation: string): boolean {
  if (value.isOpaque || value.isInherited) return false;
  const between = value.path.slice(value.package.length, -name.length);
  const isOwn = relation === 'calls' || relation === 'imports';
  return isOwn || !value.isGuess || (value.package !== '' && !/\w/.test(between));
}

class FileLinker {
  readonly links: Required<FileLinks> = {
    sites: [],
    possible: [],
    noted: [],
    broken: [],
    packages: [],
    asked: new Int32Array(),
    shared: [],
  };

  constructor(
    private readonly linker: Linker,
    private readonly file: LinkedFile,
  ) {}

  link(reference: Reference<LinkedExpr>): void {
    const { linker } = this;
    const { expr, relation } = reference;
    const isCall = relation === 'calls' && (expr.op === 'call' || expr.op === 'construct');
    const siteCount = this.links.sites.length;
    const isDone = linker.tracker.attempt(() => {
      if (isCall) for (const choice of linker.choose(expr)) this.linkCall(reference, choice);
      else for (const value of targetsOf(linker.evaluate(expr))) this.linkValue(reference, value);
      if (this.links.sites.length > siteCount) this.noteHeir(reference);
      return true;
    });
    if (!isDone) this.unresolved(reference, UNKNOWN);
  }

  linkImplied(declaration: LinkedDeclaration, owner: LinkedDeclaration | undefined): void {
    const { linker } = this;
    const { impliedLinks } = this.file.policy;
    if (!owner && !impliedLinks) return;
    linker.tracker.attempt(() => {
      const next = () => (owner ? overriddenBy(linker, declaration, owner) : []);
      for (const { from, to, relation } of impliedLinks ? impliedLinks(declaration, linker, next) : next()) {
        if (from.slot === NO_SLOT) continue;
        const count = this.links.sites.length;
        this.linkTo({ relation, line: 0, from: from.slot, test: NO_SLOT }, to, relation);
        const site = from.file === this.file ? undefined : this.links.sites[count];
        if (site) this.links.sites[count] = { ...site, fromFile: from.file.id };
      }
    });
  }

  /** A function that is put in a field or a variable may run wherever that is called. */
  linkStored({ target, value }: Holding<LinkedExpr>): void {
    if (MADE_IN_PLACE.has(value.op)) return;
    const { linker, file } = this;
    linker.tracker.attempt(() => {
      const held = linker.evaluate(value);
      const named = held.kind === 'function' ? declarationOf(held) : undefined;
      const holder = named && declarationOf(linker.evaluate(target));
      if (named?.form !== 'function' || holder?.form !== 'variable') return;
      const stored = named.file.policy.definitionOf?.(named, file, linker) ?? named;
      if (stored === holder || [stored, holder].some((one) => one.slot === NO_SLOT || one.file.isPrelude)) return;
      const from = { fromFile: stored.file.id, from: stored.slot, line: 0 };
      const to = { targetFile: holder.file.id, targetSlot: holder.slot };
      this.links.sites.push({ ...from, ...to, relation: 'stored_in', isInferred: linker.tracker.isInferred });
    });
  }

  /** Notes the receiver's type where it only inherits the member, since the edge to the member does not show it. */
  private noteHeir({ expr, from, line }: Reference<LinkedExpr>): void {
    const { linker } = this;
    const member = unwrapped(expr);
    const receiver = member.op === 'member' ? linker.evaluate(operand(member)) : UNKNOWN;
    const type = receiver.kind === 'type' ? receiver.of : receiver;
    if (type.kind !== 'instance' || linker.lookup(type.declaration.members, member.name).length > 0) return;
    this.links.noted.push({ name: `${type.declaration.name}.${member.name}`, from, line });
  }

  private linkCall(reference: Reference<LinkedExpr>, choice: CallChoice): void {
    const { callee, callable, constructed, problem } = choice;
    const made = constructed && this.linker.concrete(constructed);
    const runs = callable?.declaration;
    if (callable && runs && problem && (this.file.policy.checksArity?.(callable, choice.args, this.file) ?? true)) {
      if (!runs.file.isPrelude) this.broken(reference, problem);
    }
    if (made?.kind === 'instance') {
      const isCertain = runs && !choice.isAmbiguous && !runs.file.isPrelude && runs.slot !== NO_SLOT;
      this.linkTo(reference, isCertain ? runs : made.declaration, 'calls');
      if (choice.isAmbiguous && !runs?.file.isPrelude) this.addPossible(reference, made.declaration.name);
      // An inherited constructor does not show which type was made.
      if (isCertain && runs.scope !== made.declaration.members) this.linkTo(reference, made.declaration, 'references');
    } else if (choice.isAmbiguous && !runs?.file.isPrelude) {
      this.addPossible(reference, runs?.name ?? spelledName(reference.expr));
    } else if (runs && (runs.slot !== NO_SLOT || (runs.file.isPrelude && !callee.origin))) {
      this.linkTo(reference, runs, 'calls');
      if (callee.origin && callee.origin !== runs) this.linkTo(reference, callee.origin, 'references');
    } else {
      const outcome = made ?? callee;
      // Calling a variable or a field is a call of that symbol, unless it is known to hold something foreign.
      if (callee.origin) this.linkTo(reference, callee.origin, outcome.kind === 'external' ? 'references' : 'calls');
      if (!callee.origin || outcome.kind === 'external') this.unresolved(reference, outcome);
    }
  }

  private linkValue(reference: Reference<LinkedExpr>, value: Value): void {
    const declaration = declarationOf(value);
    const fileId = value.kind === 'scope' && value.path && !value.origin ? this.linker.fileId(value.path) : undefined;
    if (fileId !== undefined) this.addSite(reference, fileId, FILE_SLOT, reference.relation);
    else if (declaration) this.linkTo(reference, declaration, reference.relation);
    else this.unresolved(reference, value);
  }

  private linkTo(site: Omit<Reference, 'expr'>, declaration: LinkedDeclaration, relation: string): void {
    const { linker, file } = this;
    const target = declaration.file.policy.definitionOf?.(declaration, file, linker) ?? declaration;
    if (target.file.isPrelude) {
      const name = target.file.policy.externalName?.(target, linker);
      if (name) this.addPackageUse(site, name);
      this.links.noted.push({ name: target.name, from: site.from, line: site.line });
    } else if (target.slot !== NO_SLOT) {
      this.addSite(site, target.file.id, target.slot, relation);
      if (relation === 'calls' && site.test !== NO_SLOT && !(target.traits & Trait.Test)) {
        this.addSite({ ...site, from: site.test }, target.file.id, target.slot, 'tests');
      }
    }
  }

  private addSite({ from, line }: Omit<Reference, 'expr'>, targetFile: number, targetSlot: number, relation: string) {
    if (relation !== 'calls' && targetFile === this.file.id && targetSlot === from) return;
    this.links.sites.push({ from, targetFile, targetSlot, relation, isInferred: this.linker.tracker.isInferred, line });
  }

  private addPackageUse({ relation, from, line }: Omit<Reference, 'expr'>, name: ExternalName): void {
    if (!name.package) return;
    this.links.packages.push({
      package: name.package,
      path: name.path,
      isStandard: name.isStandard,
      relation,
      from,
      line,
    });
  }

  /** Filed under the overloads' own name, which an alias, `this(...)` or an operator does not spell. */
  private addPossible({ from, line }: Reference<LinkedExpr>, name: string): void {
    if (name) this.links.possible.push({ name, from, line });
  }

  private unresolved(reference: Reference<LinkedExpr>, value: Value): void {
    if (value.kind === 'external') this.addPackageUse(reference, value);
    if (value.kind === 'missing') this.broken(reference, '');
    // A member that the declared type lacks may still be a subtype's.
    const mayBeOurs = value.kind === 'external' ? value.isOpaque : value.kind === 'unknown' || value.kind === 'missing';
    const isCall = reference.relation === 'calls';
    const site = { name: spelledName(reference.expr), from: reference.from, line: reference.line };
    if (!site.name) return;
    if (mayBeOurs && isCall) this.links.possible.push(site);
    if (value.kind === 'external' && isSurelyForeign(value, site.name, reference.relation)) this.links.noted.push(site);
  }

  private broken({ expr, from, line, relation }: Reference<LinkedExpr>, problem: string): void {
    const name = spelledName(expr);
    if (name) this.links.broken.push({ name, from, line, relation, problem });
  }
}

export function linkFile(linker: Linker, fileId: number): FileLinks {
  const { file, declarations, references, holdings } = linker.factsOf(fileId);
  const fileLinker = new FileLinker(linker, file);
  for (const reference of references) fileLinker.link(reference);
  for (const holding of holdings) fileLinker.linkStored(holding);
  const types = new Map(declarations.filter(({ form }) => form === 'type').map((type) => [type.members, type]));
  for (const declaration of declarations) fileLinker.linkImplied(declaration, types.get(declaration.scope));
  fileLinker.links.asked = linker.tracker.takeKeys();
  fileLinker.links.shared = linker.tracker.takeShared();
  return fileLinker.links;
}
