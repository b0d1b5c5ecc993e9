/** The classes, properties and handlers that XAML names, and the paths of its bindings. */
import {
  type Expr,
  type FileBuilder,
  groupsOf,
  isElement,
  type MarkupElement,
  names,
  parseMarkup,
  readPaths,
  Space,
  SymbolFlag,
  splitWord,
  type Word,
  wholeOf,
  wordsMatching,
  x,
} from 'spangraph/framework';
import { namespaceScope } from './names.js';

const NO_ISLANDS = { opening: /(?!)/, end: () => undefined };
const ANY_MEMBER = { space: Space.Any };
const NAMESPACE = /xmlns:(\w+)\s*=\s*"(?:clr-namespace|using):([\w.]+)/g;
/** The framework's classes are not in the repository, so an event is told from a text by its name. */
const EVENT =
  /(Click|ed|ing|Down|Up|Move|Enter|Leave|Over|Drop|Focus|Wheel|Input|Execute|Startup|Exit|Exception|Handler)$/;
const BINDING = /^\{(?:(x:Bind)|(?:Compiled)?Binding)\s+(?:[^{}]*\bPath\s*=\s*|(?!\w+\s*=))([^,}]+)/d;
const OTHER_SOURCE = /\b(ElementName|RelativeSource|Source)\s*=|\s[#$]/;
/** `local:Type` or `local:Type.Member`. */
const QUALIFIED = /\b\w+:[A-Z][\w.]*/g;

/** What `{Binding}` and `{x:Bind}` start from. */
interface Sources {
  readonly data: Expr;
  readonly compiled: Expr;
}

class XamlReader {
  private readonly namespaces: Map<string | undefined, string | undefined>;
  private self = x.unknown;
  private members = '';

  constructor(private readonly file: FileBuilder) {
    this.namespaces = new Map([...file.text.matchAll(NAMESPACE)].map(([, prefix, name]) => [prefix, name]));
  }

  readRoot(root: MarkupElement): void {
    const written = root.attributes.find(({ name }) => name.text === 'x:Class')?.value;
    const [namespace, name] = written ? groupsOf(written, /^(.+)\.(\w+)$/d) : [];
    if (namespace && name) {
      const scope = namespaceScope(namespace.text);
      this.self = x.instance(names(this.file, x.scope(scope), name, ANY_MEMBER));
      this.members = `${scope}/${name.text}`;
    }
    this.read(root, { data: x.unknown, compiled: this.self });
  }

  /** Records a name with a prefix, and gives a value of its type. */
  private qualified(word: Word): Expr {
    const [prefix, path] = splitWord(word, ':');
    const namespace = this.namespaces.get(prefix?.text);
    const [name, member] = path ? splitWord(path, '.') : [];
    if (!namespace || !name) return x.unknown;
    const type = names(this.file, x.scope(namespaceScope(namespace)), name, ANY_MEMBER);
    if (member) names(this.file, type, member, ANY_MEMBER);
    return x.instance(type);
  }

  /** Gives what a binding reads, or else the first type that the value names. */
  private readValue(value: Word, { data, compiled }: Sources): Expr {
    const [type = x.unknown] = wordsMatching(value, QUALIFIED)
      .map((word) => this.qualified(word))
      .filter((one) => one !== x.unknown);
    const [isCompiled, path] = groupsOf(value, BINDING);
    if (!path) return type;
    const step = (owner: Expr, name: Word) => names(this.file, owner, name, ANY_MEMBER);
    const source = isCompiled ? compiled : OTHER_SOURCE.test(value.text) ? x.unknown : data;
    return readPaths(path, { root: (name, before) => (before === ':' ? x.unknown : step(source, name)), step });
  }

  private sourcesOf({ name, attributes, children }: MarkupElement, outer: Sources): Sources {
    const stated = attributes.find((one) => /^(\w+:)?(DataType|DataContext|BindingContext)$/.test(one.name.text));
    const holder = children.filter(isElement).find((one) => /\.(Data|Binding)Context$/.test(one.name.text));
    const made = holder?.children.find(isElement);
    const data = stated?.value ? this.readValue(stated.value, outer) : made && this.qualified(made.name);
    if (/DataTemplate$/.test(name.text)) return { data: data ?? outer.data, compiled: data ?? x.unknown };
    // A style or a control's template is used in other places than where it stands.
    return { ...outer, data: data ?? (/(Resources|ControlTemplate)$/.test(name.text) ? x.unknown : outer.data) };
  }

  private read(element: MarkupElement, outer: Sources): void {
    const type = this.qualified(element.name);
    const sources = this.sourcesOf(element, outer);
    let items: Expr | undefined;
    for (const { name, value } of element.attributes) {
      if (!value || /^xmlns|(DataType|DataContext|BindingContext)$/.test(name.text)) continue;
      const read = this.readValue(value, sources);
      if (name.text === 'ItemsSource') items = x.element(read);
      if (name.text.includes(':')) this.qualified(name);
      else names(this.file, type, name, ANY_MEMBER);
      if (!/^\w+$/.test(value.text)) continue;
      if (/^(x:)?Name$/.test(name.text)) this.declareField(value, type);
      else if (EVENT.test(name.text)) names(this.file, this.self, value, { ...ANY_MEMBER, relation: 'calls' });
    }
    for (const child of element.children.filter(isElement)) {
      const showsItems = /\.(Item\w+|Columns|View)$/.test(child.name.text);
      const data = showsItems
        ? (items ?? x.unknown)
        : /\.\w*Template$/.test(child.name.text)
          ? x.unknown
          : sources.data;
      this.read(child, { ...sources, data });
    }
  }

  /** Other markup may be all that uses the name. */
  private declareField(name: Word, type: Expr): void {
    if (!this.members) return;
    const symbol = this.file.symbol({ name: name.text, kind: 'field', node: name, flags: SymbolFlag.Entry });
    this.file.declare({ scope: this.members, name: name.text, form: 'variable', type, symbol });
  }
}

export async function extractXaml(file: FileBuilder): Promise<void> {
  file.language = 'csharp';
  const root = (await parseMarkup(wholeOf(file.text), NO_ISLANDS)).find(isElement);
  if (root) new XamlReader(file).readRoot(root);
}
