/** The views that a controller's methods return, or that a class has the engine process, and their model. */
import {
  type Call,
  camelCase,
  type Expr,
  type FileBuilder,
  FrameworkFile,
  renders,
  type SyntaxNode,
  Written,
  x,
} from 'spangraph/framework';

const ADDS_ATTRIBUTE = /^(add(Flash)?Attribute|addObject|setVariable|put)$/;
const NAMES_VIEW = /^(ModelAndView|setViewName|process)$/;
const RETURNS = new Set(['return_statement', 'jump_expression', 'function_body']);
const VIEW_NAME = /^\/?([\w/-]+)(\.html)?(\s*::.*)?$/;

/** A string, or a constant of this file that holds one. */
function textAt({ source }: FrameworkFile, node: SyntaxNode | undefined): string | undefined {
  if (!node || !/^[A-Z][A-Z\d_]*$/.test(node.text)) return new Written(node).word?.text;
  return new RegExp(`\\b${node.text}\\b[^=;\\n]*=\\s*"([^"]*)"`).exec(source.text)?.[1];
}

/** Spring names an unnamed attribute after its type. We take the variable's name, which is usually the same. */
function attributeOf(file: FrameworkFile, call: Call): Expr[] {
  const { node } = call.written.at(0);
  const [first, second] = call.args;
  const name = second ? textAt(file, node) : node?.text;
  return name && first ? [x.named(name, second ?? first)] : [];
}

/** The results of `@ModelAttribute` methods, and the objects that handlers take, which forms are bound to. */
function declaredAttributes(file: FrameworkFile): Expr[] {
  const given = file.decorators.flatMap((call) => {
    const name = call.name === 'ModelAttribute' && call.text(0, 'value', 'name');
    return name && call.decorates ? x.named(name, x.returnOf(file.nameOf(call.decorates))) : [];
  });
  const parameters = file.source.declarations.flatMap(({ form, type }) =>
    form === 'function' ? type.args.slice(1) : [],
  );
  const taken = parameters.flatMap(({ name, args: [type] }) =>
    type?.op === 'instance' && camelCase(type.args[0]?.name ?? '') === name ? x.named(name, type) : [],
  );
  return [...given, ...taken];
}

/** Where the name reaches the engine through parameters, any string that the class passes to its own methods may be it. */
function namingNodes(file: FrameworkFile): (SyntaxNode | undefined)[] {
  const { source, calls } = file;
  const firstOf = (call: Call) => call.written.at(0).node;
  const isIndirect = calls.some((call) => call.name === 'process' && !textAt(file, firstOf(call)));
  const passed = calls.filter(({ name }) => isIndirect && source.symbols.some((symbol) => symbol.name === name));
  const returned = /@Controller\b/.test(source.text) ? (source.root?.descendants(RETURNS) ?? []) : [];
  return [
    ...returned.map(({ children }) => children[0]),
    ...calls.filter(({ name }) => NAMES_VIEW.test(name)).map(firstOf),
    ...passed.flatMap(({ written }) => written.items.map(({ node }) => node)),
  ];
}

export function readControllers(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  const added = file.calls.filter(({ name }) => ADDS_ATTRIBUTE.test(name));
  const common = [...declaredAttributes(file), ...added.flatMap((call) => attributeOf(file, call))];
  for (const at of namingNodes(file)) {
    const name = VIEW_NAME.exec(textAt(file, at) ?? '')?.[1];
    if (!name || !at) continue;
    const method = at.closest('method_declaration', 'function_declaration');
    const own = added.filter(({ start }) => method && method.start <= start && start < method.end);
    // The last field of a name counts, so the method's own come after those of its class.
    const fields = [...common, ...own.flatMap((call) => attributeOf(file, call))];
    renders(source, {
      names: [name],
      at,
      variables: [x.shape([...new Map(fields.map((one) => [one.name, one])).values()])],
    });
  }
}
