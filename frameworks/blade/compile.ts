/** Compiles a template to the PHP that it runs. Most directives become calls, such as `__include(...)`. */
import {
  camelCase,
  declareTemplate,
  endOfNext,
  type FileBuilder,
  groupsOf,
  indexOutside,
  type Piece,
  partOf,
  templateVariable,
  type Word,
  wholeOf,
  x,
} from 'spangraph/framework';

/** What opens an island, what closes it, and what follows its code. Those without the last hold no code. */
const ISLANDS: Readonly<Record<string, readonly [string, string?]>> = {
  '{{--': ['--}}'],
  '@{{': ['}}'],
  '@verbatim': ['@endverbatim'],
  '{{': ['}}', ';\n'],
  '{!!': ['!!}', ';\n'],
  '<?=': ['?>', ';\n'],
  '<?php': ['?>', '\n;'],
  '@php': ['@endphp', '\n;'],
};
const OPENING =
  /\{\{--|@\{\{|@verbatim|\{\{|\{!!|<\?(?:=|php)|@php\b(?! *\()|(?<![\w@])@(\w+)( *\()?|<x-(?!slot)([\w.-]+)/g;
const ATTRIBUTE = /\s+(?:(:?)([\w.:@-]+)(?:="([^"]*)"|='[^']*')?|\{\{.*?\}\})/dy;
/** CSS and JavaScript have an `@` of their own. */
const LOOKS_LIKE_PHP = /\$\w|::|^\s*['"[]|^\s*!?\w+\(/;

export function templateNameOf(path: string): string {
  return path
    .replace(/^(.*\/)?views\//i, '')
    .replace('.blade.php', '')
    .replaceAll('/', '.');
}

class Compiler {
  readonly pieces: Piece[] = ['<?php\n'];
  /** The variable of each open loop. An included template sees them too. */
  private readonly loops: string[] = [];

  constructor(private readonly source: Word) {
    const { text } = source;
    const opening = new RegExp(OPENING);
    for (let match = opening.exec(text); match; match = opening.exec(text)) {
      const [whole, directive, bracket, component] = match;
      const start = opening.lastIndex;
      const [closing, after] = ISLANDS[whole] ?? [];
      if (closing) {
        opening.lastIndex = endOfNext(text, closing, start);
        const end = opening.lastIndex - (text.endsWith(closing, opening.lastIndex) ? closing.length : 0);
        if (after) this.pieces.push(partOf(source, start, end), after);
      } else if (component) this.component(partOf(source, start - component.length, start));
      else if (directive) {
        const end = bracket ? indexOutside(text, ')', start) : start;
        this.directive(directive, partOf(source, start, end));
        opening.lastIndex = end;
      }
    }
    this.pieces.push('}'.repeat(this.loops.length));
  }

  private directive(name: string, args: Word): void {
    const { pieces, loops } = this;
    const [first, second] = groupsOf(args, /^\s*['"]\\?([\w\\]+)['"](?:\s*,\s*['"]\\?([\w\\]+))?/d);
    if (/^for(each|else)?$/.test(name) && args.text) {
      pieces.push(name === 'for' ? 'for (' : 'foreach (', args, ') {\n');
      loops.push(/\$(\w+)\s*$/.exec(args.text)?.[1] ?? 'loop');
    } else if (/^endfor(each|else)?$/.test(name)) pieces.push(loops.pop() ? '}\n' : '');
    else if (name === 'use' && first) pieces.push('use ', first, second ? ` as ${second.text};\n` : ';\n');
    else if (name === 'inject' && first && second) pieces.push(`$${first.text} = app(\\`, second, '::class);\n');
    else if (LOOKS_LIKE_PHP.test(args.text)) {
      const shared = /^include/.test(name) && loops.length > 0 ? `, compact('${loops.join("', '")}')` : '';
      pieces.push(`__${name}(`, args, shared, ');\n');
    }
  }

  /** The echoes in its attributes are compiled afterwards, as any others. */
  private component(name: Word): void {
    const { pieces, source } = this;
    pieces.push("__tag('", name, "', [");
    const attribute = new RegExp(ATTRIBUTE);
    attribute.lastIndex = name.end;
    for (let match = attribute.exec(source.text); match; match = attribute.exec(source.text)) {
      const range = match.indices?.[3];
      if (match[1] && range && /^[\w-]+$/.test(match[2] ?? '')) {
        pieces.push(`'${camelCase(match[2] ?? '')}' => `, partOf(source, ...range), ', ');
      }
    }
    pieces.push(']);\n');
  }
}

export async function extractTemplate(file: FileBuilder): Promise<void> {
  const template = templateNameOf(file.path);
  file.freeName = (name) => x.firstKnown([templateVariable(template, name.slice(1)), x.unknown]);
  await file.extractCompiled('php', new Compiler(wholeOf(file.text)).pieces);
  declareTemplate(file, template);
}
