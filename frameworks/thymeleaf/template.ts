/** Reads the `${...}` and `*{...}` of a template, whose properties are getters, and the fragments that it inserts. */
import {
  BRACES,
  declareTemplate,
  type Expr,
  endOfNext,
  type FileBuilder,
  groupsOf,
  type Islands,
  isElement,
  type MarkupElement,
  type MarkupNode,
  parseMarkup,
  partOf,
  pascalCase,
  readPaths,
  renders,
  splitOutside,
  templateMember,
  templateVariable,
  type Word,
  wholeOf,
  x,
} from 'spangraph/framework';

const INLINED: Islands = {
  opening: /\[[[(](?=[$*#@|])/,
  end: (text, start) => endOfNext(text, text[start + 1] === '[' ? ']]' : ')]', start),
};
const OWN_ATTRIBUTE = /^(?:th:|data-th-|layout:)(.+)/;
const INSERTS = /^(insert|replace|include|decorate)$/;
/** These bind what the element's other attributes see, in this order. */
const BINDERS = ['each', 'object', 'with'];
/** The key of the object that `*{...}` selects from. */
const SELECTED = '*';

type Locals = Map<string, Expr>;

class TemplateReader {
  private readonly name: string;

  constructor(private readonly file: FileBuilder) {
    this.name = file.path.replace(/^(.*\/)?templates\//, '').replace(/\.html$/, '');
    declareTemplate(file, this.name);
  }

  readNodes(nodes: readonly MarkupNode[], locals: Locals): void {
    for (const node of nodes) {
      if (isElement(node)) this.readElement(node, new Map(locals));
      else this.readValue(node, locals);
    }
  }

  private step = (owner: Expr, name: Word, isCalled: boolean): Expr => {
    const getters = isCalled ? [] : ['get', 'is'].map((prefix) => prefix + pascalCase(name.text));
    return templateMember(this.file, owner, name, isCalled, [...getters, name.text]);
  };

  /** Gives the value of its first expression. */
  private readValue(value: Word, locals: Locals): Expr {
    const values = [...value.text.matchAll(/[$*]\{/g)].map(({ 0: opening, index }) => {
      const selected = opening === '*{' ? locals.get(SELECTED) : undefined;
      const root = (name: Word, before: string) => {
        if (before === '#' || before === '@') return x.unknown;
        const local = locals.get(name.text);
        return local ?? (selected ? this.step(selected, name, false) : templateVariable(this.name, name.text));
      };
      return readPaths(partOf(value, index + 2, (BRACES.end(value.text, index + 1) ?? 0) - 1), {
        root,
        step: this.step,
      });
    });
    return values[0] ?? x.unknown;
  }

  private readElement({ attributes, children }: MarkupElement, locals: Locals): void {
    const own = attributes.flatMap(({ name, value }) => {
      const key = OWN_ATTRIBUTE.exec(name.text)?.[1];
      return key && value ? { key, value } : [];
    });
    const rank = (key: string) => (BINDERS.includes(key) ? BINDERS.indexOf(key) : BINDERS.length);
    for (const { key, value } of own.sort((a, b) => rank(a.key) - rank(b.key))) {
      for (const part of key === 'with' ? splitOutside(value, ',') : [value]) {
        const read = this.readValue(part, locals);
        const name = /^\s*(\w+)/.exec(part.text)?.[1] ?? '';
        if (key === 'object') locals.set(SELECTED, read);
        else if (BINDERS.includes(key)) locals.set(name, key === 'each' ? x.element(read) : read);
      }
      const [other] = INSERTS.test(key) ? groupsOf(value, /^\s*(?:~\{)?\s*\/?([\w/-]+)/d) : [];
      if (!other) continue;
      const variables = [x.shape([...locals].map(([name, local]) => x.named(name, local)))];
      renders(this.file, { names: [other.text], at: other, variables, shares: this.name });
    }
    this.readNodes(children, locals);
  }
}

export async function extractTemplate(file: FileBuilder): Promise<void> {
  file.language = 'java';
  new TemplateReader(file).readNodes(await parseMarkup(wholeOf(file.text), INLINED), new Map());
}
