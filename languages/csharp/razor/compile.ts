/** Compiles a Razor file to the class that it stands for, much as the SDK does. */
import { declareTemplate, type FileBuilder, groupsOf, type Piece, SymbolFlag, type Word, x } from 'spangraph/framework';
import { fileNameOf } from 'spangraph/plugin';
import { COMPONENTS, NAMESPACES } from './names.js';
import { templateNamesOf } from './renderings.js';
import { RazorReader } from './syntax.js';

const IMPORTS = /^_(View)?Imports\./;
const INJECTION = /^(.+)\s+(\w+)$/d;

class RazorClass {
  private readonly reader: RazorReader;
  readonly isComponent: boolean;
  readonly name: string;

  constructor(private readonly file: FileBuilder) {
    this.reader = new RazorReader(file.text);
    this.isComponent = file.path.endsWith('.razor');
    this.name = fileNameOf(file.path)
      .replace(/\.\w+$/, '')
      .replace(/\W|^\d/g, '_');
  }

  /** The values of a directive, without the semicolon that they may end in. */
  values(name: string): Word[] {
    return this.reader.directives.flatMap((one) => (one.name === name && groupsOf(one.value, /^([^;]+)/d)[0]) || []);
  }

  usings(keyword: string): Piece[] {
    return this.values('using').flatMap((value) => [keyword, value, ';\n']);
  }

  /** A component is a symbol that spans its file. A view's class has no name that anyone writes. */
  compile(): Piece[] {
    const { reader, isComponent } = this;
    const { length } = this.file.text;
    const injections = this.values('inject').map((value) => groupsOf(value, INJECTION));
    return [
      { text: ' ', start: 0, end: 0 },
      ...this.usings('using '),
      `namespace ${this.namespace};\n`,
      ...this.values('attribute').flatMap((value) => [value, '\n']),
      ...this.routes(),
      isComponent ? { text: `public partial class ${this.name}`, start: 0, end: 0 } : 'class __View',
      ...this.bases(),
      ' {\n',
      ...injections.flatMap(([type, name]) => (type && name ? [type, ' ', name, ' { get; set; }\n'] : [])),
      'async void __Render() {\n',
      ...this.values('layout').flatMap((value) => ['_ = typeof(', value, ');\n']),
      ...reader.statements,
      '}\n',
      ...reader.members,
      { text: '}', start: length, end: length },
    ];
  }

  /** The true one depends on other files, so the policy finds it. This one keeps the class from its namesakes. */
  private get namespace(): string {
    return this.values('namespace')[0]?.text ?? `__${this.file.path.replace(/\W/g, '_')}`;
  }

  private routes(): Piece[] {
    const paths = this.isComponent ? this.values('page') : [];
    return paths.flatMap((path) => ['[Microsoft.AspNetCore.Components.Route(', path, ')]\n']);
  }

  private bases(): Piece[] {
    const [parent] = this.values('inherits');
    const [model = 'dynamic'] = this.values('model');
    const usual = this.isComponent
      ? ['Microsoft.AspNetCore.Components.ComponentBase']
      : ['Microsoft.AspNetCore.Mvc.Razor.RazorPage<', model, '>'];
    const interfaces = this.values('implements').flatMap((value) => [', ', value]);
    const parameters = this.values('typeparam').map(({ text }) => text.split(' ', 1)[0] as string);
    const generic = parameters.length > 0 ? `<${parameters.join(', ')}>` : '';
    return [generic, ' : ', ...(parent ? [parent] : usual), ...interfaces];
  }
}

export async function extractRazor(file: FileBuilder): Promise<void> {
  const page = new RazorClass(file);
  const isImports = IMPORTS.test(fileNameOf(file.path));
  await file.extractCompiled('csharp', isImports ? page.usings('global using ') : page.compile());
  const [namespace] = page.values('namespace');
  if (namespace) file.declare({ scope: NAMESPACES, name: file.path, form: 'variable', tag: namespace.text });
  if (isImports) return;
  const own = file.declarations.find(({ form }) => form === 'type');
  if (page.isComponent && own?.symbol) {
    file.declare({ scope: COMPONENTS, name: page.name, form: 'alias', type: x.declared(own) });
    own.symbol.start = 0;
    if (page.values('page').length > 0) own.symbol.flags |= SymbolFlag.Entry;
  } else for (const name of templateNamesOf(file.path)) declareTemplate(file, name);
}
