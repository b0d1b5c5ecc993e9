/**
 * References that a change broke. The linker calls some sound code broken, so a break must be new, and must be of
 * something that resolved at the base.
 */

import { cached, fileNameOf, groupBy, hashText } from 'spangraph/plugin';
import {
  type BrokenReference,
  foreignSupertypes,
  type Graph,
  type GraphSymbol,
  isByShape,
  type Located,
  ownerOf,
  type PackageUse,
  type Site,
  SymbolFlag,
} from 'spangraph/tool';
import { type Break, blame, describeChange } from './break.js';
import { type Comparison, changesSignature, type SymbolChange } from './comparison.js';
import { callsOfNoBody, strandedCalls } from './overloads.js';

type Broken = Located<BrokenReference>;

/** It is meant to name what is gone. */
const CHANGELOG = /^(change(log|s)|history|news|release[-_]?notes)\b.*\.(md|rst|txt|adoc)$/i;

/** A constructor is spelled as its type, and a module as the end of its path. */
function isSpelled(graph: Graph, target: GraphSymbol, name: string): boolean {
  if (!target.isFile)
    return target.name === name || (target.kind === 'constructor' && graph.parent(target)?.name === name);
  const last = name
    .replace(/\.[cm]?[jt]sx?$/, '')
    .split(/[./\\:]/)
    .at(-1);
  return target.path
    .replace(/\.\w+$/, '')
    .split('/')
    .slice(-2)
    .includes(last ?? '');
}

/** The broken references of the head, but for those that their holder had at the base too. */
function newlyBroken(comparison: Comparison): Broken[] {
  const { base, head } = comparison;
  const keyOf = ({ name, relation, problem }: Broken) => `${name} ${relation} ${problem}`;
  const known = groupBy(base.brokenReferences(), ({ file }) => file.path);
  return [...groupBy(head.brokenReferences(), ({ file }) => file).entries()].flatMap(([file, all]) => {
    const own = head.symbolById(file.path);
    const old = new Set(
      known.get((own && comparison.before(own)?.path) ?? '')?.map((one) => `${one.from} ${keyOf(one)}`),
    );
    return all.filter((one) => {
      if (old.has(`${one.from} ${keyOf(one)}`)) return false;
      const holder = head.symbol(one.sourceKey);
      const was = holder && comparison.before(holder);
      return (
        !was ||
        !base.brokenReferences(was.file).some((then) => then.sourceKey === was.key && keyOf(then) === keyOf(one))
      );
    });
  });
}

class ReferenceCheck {
  private readonly lost: readonly SymbolChange[];
  private readonly lostByName: ReadonlyMap<string | undefined, SymbolChange[]>;
  private readonly addedNames: ReadonlySet<string>;
  private readonly targetsByHolder = new Map<number, GraphSymbol[]>();

  constructor(private readonly comparison: Comparison) {
    const lostFiles = comparison.files.flatMap(({ before }) => {
      const node = before && comparison.base.symbolById(before.path);
      return (node && comparison.changeTo(node)) ?? [];
    });
    this.lost = [...comparison.symbols, ...lostFiles].filter(({ before, status }) => before && status !== 'modified');
    this.addedNames = new Set(
      comparison.symbols.flatMap(({ before, after }) => (after && after.name !== before?.name ? after.name : [])),
    );
    this.lostByName = groupBy(this.lost, ({ before }) => before?.name);
  }

  run(): Break[] {
    const reported = newlyBroken(this.comparison).flatMap((broken) => {
      const holder = this.comparison.head.symbol(broken.sourceKey);
      if (!holder) return [];
      if (broken.cause === '') return this.stranded(broken, holder);
      return broken.problem ? this.misfit(broken, holder) : this.missing(broken, holder);
    });
    const proven = new Set(
      reported.flatMap(({ kind, isCertain, cause }) => (kind === 'missing' && isCertain ? cause : [])),
    );
    return [
      ...reported,
      ...this.lost.flatMap((change) => this.leftBehind(change, proven.has(describeChange(change)))),
      ...this.comparison.symbols.flatMap((change) => [
        ...strandedCalls(this.comparison, change),
        ...callsOfNoBody(this.comparison, change),
      ]),
    ];
  }

  /** What a name meant to a holder at the base. */
  private meantAtBase(holder: GraphSymbol, name: string): GraphSymbol | undefined {
    const { base } = this.comparison;
    const was = this.comparison.before(holder);
    if (!was) return undefined;
    const targets = cached(this.targetsByHolder, was.key, () => base.outgoing(was).map(({ target }) => target));
    const spelled = targets.filter((target) => target && isSpelled(base, target, name));
    return spelled.find((target) => this.comparison.changeTo(target)) ?? spelled[0];
  }

  /** A site that names its target by a text, such as a URL, and no longer leads where it did. */
  private stranded({ name, line, relation }: Broken, holder: GraphSymbol): Break[] {
    const { base, head } = this.comparison;
    const was = this.comparison.before(holder);
    const kept = new Set(head.outgoing(holder, [relation]).map(({ target }) => target.name));
    const lost = (was ? base.outgoing(was, [relation]) : []).filter(({ target }) => !kept.has(target.name));
    const gone = lost.filter(({ target }) => head.symbolsNamed(target.name).length === 0);
    const place = { kind: 'missing' as const, holder, line, problem: relation };
    const [nearest] = gone.sort((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line));
    if (nearest)
      return [{ ...place, cause: `${nearest.target.name}, removed`, subject: nearest.target, isCertain: true }];
    return lost.length > 0 ? [{ ...place, cause: `nothing serves ${name}`, isCertain: false }] : [];
  }

  private missing({ name, line, relation, cause }: Broken, holder: GraphSymbol): Break {
    const place = { kind: 'missing' as const, holder, line, problem: relation };
    if (cause) return { ...place, cause, isCertain: true };
    const meant = this.meantAtBase(holder, name);
    const change = meant && this.comparison.changeTo(meant);
    if (change && change.status !== 'modified') return { ...place, ...blame(meant, change, ''), isCertain: true };
    const namesake = this.lostByName
      .get(name)
      ?.find(({ symbol }) => symbol.file.linkLanguage === holder.file.linkLanguage);
    if (namesake) return { ...place, cause: describeChange(namesake), subject: namesake.symbol, isCertain: true };
    if (!meant) return { ...place, cause: `${name} is not defined`, isCertain: false };
    return { ...place, ...blame(this.comparison.after(meant) ?? meant, undefined, 'is out of reach'), isCertain: true };
  }

  private misfit({ name, line, problem }: Broken, holder: GraphSymbol): Break {
    const { comparison } = this;
    const place = { kind: 'arguments' as const, holder, line, problem };
    const callee = comparison.head
      .outgoing(holder, ['calls'])
      .find((site) => site.line === line && isSpelled(comparison.head, site.target, name))?.target;
    const meant = this.meantAtBase(holder, name);
    const change = [meant, callee && comparison.before(callee)]
      .map((one) => one && comparison.changeTo(one))
      .find((one) => one && (one.status !== 'modified' || changesSignature(one)));
    const subject = callee ?? meant;
    if (!subject) return { ...place, cause: `${name} takes other arguments`, isCertain: false };
    // A test may pass the wrong arguments on purpose, to see the error.
    return {
      ...place,
      ...blame(subject, change, 'takes other arguments'),
      isCertain: !!change || (!!meant && !holder.isTest),
    };
  }

  /** Uses of a lost symbol that are still written, and that the linker can no longer place at all. */
  private leftBehind(change: SymbolChange, isProvenGone: boolean): Break[] {
    const { base } = this.comparison;
    const lost = change.before as GraphSymbol;
    const sites = base.incoming(lost).filter((site) => !site.is('implied') && !isByShape(site));
    return sites.flatMap((site) => {
      const holder = this.comparison.after(site.source);
      if (!holder || CHANGELOG.test(fileNameOf(holder.path))) return [];
      const isUneditedCode = holder.structure === site.source.structure && holder.file.category === 'code';
      const isCertain =
        site.relation === 'imports' && lost.isFile
          ? lost.file.category === 'code'
          : isUneditedCode && (isProvenGone || this.isSurelyGone(site, change));
      return this.unplacedLines(site, holder, lost).map((line) => ({
        kind: 'missing' as const,
        ...blame(lost, change, ''),
        holder,
        line,
        problem: site.relation,
        isCertain,
      }));
    });
  }

  /** A use of a member that nothing new, and no supertype from elsewhere, is likely to stand in for. */
  private isSurelyGone({ relation }: Site, change: SymbolChange): boolean {
    const { base, head } = this.comparison;
    const lost = change.before as GraphSymbol;
    if (!['calls', 'references'].includes(relation)) return false;
    if (lost.flags & (SymbolFlag.Override | SymbolFlag.Entry) || this.addedNames.has(lost.name)) return false;
    const owner = lost.is('callable') || lost.kind === 'property' ? ownerOf(base, lost) : undefined;
    const heir = owner && this.comparison.after(owner);
    if (!owner || !heir || change.status === 'moved') return false;
    const foreign = foreignSupertypes(base, owner);
    if (foreignSupertypes(head, heir).some(({ path }) => !foreign.some((known) => known.path === path))) return false;
    // A new hook, such as `__getattr__`, may answer for it.
    if (head.children(heir).some((member) => member.flags & SymbolFlag.Entry && !this.comparison.before(member)))
      return false;
    if (base.packageUses(lost.file).some((use) => use.sourceKey === lost.key && use.path.endsWith(`.${lost.name}`)))
      return false;
    if (change.status === 'renamed' || lost.flags & SymbolFlag.Abstract) return true;
    // A standard supertype is unlikely to supply a name of several words. A framework's class may supply any.
    const isCompound = /[a-z](_[a-z]|[A-Z])/.test(lost.name);
    return foreign.every(({ isStandard }) => isStandard && isCompound);
  }

  private unplacedLines(site: Site, holder: GraphSymbol, lost: GraphSymbol): number[] {
    const { head } = this.comparison;
    const { source } = site;
    // An import of a module that is gone looks like one of a dependency.
    const home = this.comparison.base.symbolById(lost.path);
    const isOfLostModule = (use: PackageUse) =>
      !use.isStandard && !!home && !head.file(lost.path) && isSpelled(this.comparison.base, home, use.package);
    if (lost.isFile && source.structure !== holder.structure) {
      const imports = head.packageUses(holder.file).filter((use) => use.relation === 'imports' && isOfLostModule(use));
      return imports.map(({ line }) => line);
    }
    if (source.structure !== holder.structure) {
      const unknown = site.relation === 'calls' ? head.allPossibleSites(hashText(lost.name)) : [];
      return unknown.filter(({ sourceKey }) => sourceKey === holder.key).map(({ line }) => line);
    }
    const line = site.line - source.line + holder.line;
    const keepsLines = source.endLine - source.line === holder.endLine - holder.line;
    const isThere = (use: { line: number }) => !keepsLines || use.line === line;
    const successor = this.comparison.after(lost);
    // The linker guesses that a foreign supertype has whatever a type lacks, which proves nothing.
    const mayTurnForeign = lost.kind !== 'method' || lost.flags & SymbolFlag.Override;
    const isForeignNow = (use: PackageUse) => !isOfLostModule(use) && (lost.isFile || use.path.endsWith(lost.name));
    const isPlaced =
      head.outgoing(holder).some((one) => isThere(one) && this.standsFor(one.target, lost, successor)) ||
      (mayTurnForeign && head.packageUses(holder.file).some((use) => isThere(use) && isForeignNow(use)));
    return isPlaced ? [] : [line];
  }

  private standsFor(target: GraphSymbol, lost: GraphSymbol, successor: GraphSymbol | undefined): boolean {
    if (target.key === successor?.key || target.name === lost.name || (target.isFile && lost.isFile)) return true;
    const type = lost.kind === 'constructor' ? this.comparison.base.parent(lost) : lost;
    return !!type && isSpelled(this.comparison.head, target, type.name);
  }
}

export function brokenReferences(comparison: Comparison): Break[] {
  return new ReferenceCheck(comparison).run();
}
