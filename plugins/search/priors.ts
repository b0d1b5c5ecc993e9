/** How likely a file or a kind of symbol is to be the answer, before its text is read. */
import { type Graph, type IndexedFile, kindCode } from 'spangraph/tool';
import { isLongText } from './passages.js';
import type { Weights } from './weights.js';

const FOREIGN = /(^|\/)(vendor(ed)?|_vendor|third[-_]?party|3rdparty|extern(al)?|deps|node_modules)\//i;
const EXAMPLE = /(^|\/)_?(examples?|samples?|demos?|bench(es|marks?)?|docs?)\//i;
/** Code that only serves the tests, though no runner takes it for one. */
const TEST_SUPPORT = /(^|\/)((tests?|e2e)([_-]\w+)?|testutils?|__mocks__)\//i;
const CHANGELOG = /(^|\/)(change-?logs?|changes|history|news|release[-_ ]?notes|releases)([./]|$)/i;
const DECLARATIONS = /\.(d\.[cm]?ts|pyi|rb[is])$/;

const ASKS = {
  test: /\b(?<!non-)(test(s|ed|ing)?|specs?|fixtures?|flaky)\b|\btest[_A-Z]/i,
  example: /\b(examples?|samples?|demos?|bench(marks?)?|tutorials?)\b/i,
  document: /\b(docs|documentation|documented|readme|guide|manual|paper|adr)\b/i,
  changelog: /\b(change-?log|release notes|released|which version)\b/i,
  data: /\b(config|configured|settings?|manifest|workflow|dependenc(y|ies)|json|ya?ml|toml)\b/i,
  foreign: /\b(vendor(ed)?|third.party|generated)\b/i,
};

/** An issue speaks of tests, examples and docs without being about them. */
function asksFor(what: keyof typeof ASKS, question: string): boolean {
  return !isLongText(question) && ASKS[what].test(question);
}

export function asksBeyondCode(question: string): boolean {
  return asksFor('test', question) || asksFor('document', question) || asksFor('changelog', question);
}

export class Priors {
  private readonly factors: Record<keyof typeof ASKS, number>;
  private readonly minorKinds: ReadonlySet<number>;

  constructor(
    { vocabulary }: Graph,
    question: string,
    private readonly weights: Weights,
  ) {
    this.minorKinds = new Set(vocabulary.kindsThat('container', 'value').map(kindCode));
    const unlessAsked = (what: keyof typeof ASKS, factor: number) => (asksFor(what, question) ? 1 : factor);
    this.factors = {
      test: unlessAsked('test', weights.test),
      example: unlessAsked('example', weights.example),
      document: unlessAsked('document', weights.document),
      changelog: unlessAsked('changelog', weights.changelog),
      data: unlessAsked('data', weights.document),
      foreign: unlessAsked('foreign', weights.foreign),
    };
  }

  ofFile(file: IndexedFile): number {
    const { path, category, isTest, isGenerated } = file;
    const { test, example, foreign } = this.factors;
    const origin = isGenerated || FOREIGN.test(path) ? foreign : 1;
    const prose = this.proseFactor(file);
    if (prose !== undefined) return origin * prose * (isTest && category === 'data' ? test : 1);
    if (DECLARATIONS.test(path)) return origin * this.weights.declarations;
    return origin * (isTest || TEST_SUPPORT.test(path) ? test : EXAMPLE.test(path) ? example : 1);
  }

  /** Whether it is a document or data, and the question is not about those. */
  isUnaskedProse(file: IndexedFile): boolean {
    return (this.proseFactor(file) ?? 1) < 1;
  }

  /** On top of its file's. */
  ofSymbol(file: IndexedFile, kind: number, isTest: boolean): number {
    return (isTest && !file.isTest ? this.factors.test : 1) * (this.minorKinds.has(kind) ? this.weights.minorKind : 1);
  }

  /** Undefined for code. */
  private proseFactor({ path, category }: IndexedFile): number | undefined {
    const { document, changelog, data } = this.factors;
    if (category === 'document' || category === 'media') return CHANGELOG.test(path) ? changelog : document;
    return category === 'data' ? data : undefined;
  }
}
