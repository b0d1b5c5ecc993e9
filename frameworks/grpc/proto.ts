/** Publishes the rpcs and fields of a `.proto` file, and states its routes. */
import {
  defineFramework,
  type FileBuilder,
  ParameterFlag,
  route,
  type SymbolDraft,
  type SyntaxNode,
  singular,
  VERBS,
  x,
} from 'spangraph/framework';
import { folded, MESSAGES, METHODS, messageScope, NEAREST, serviceScope } from './names.js';

/** A client may pass anything. It gives nothing, so that a call keeps the type of the generated method. */
const ANY_CALL = x.signature(
  [x.parameter('args', x.unknown, ParameterFlag.Rest), x.parameter('named', x.unknown, ParameterFlag.NamedRest)],
  x.nothing,
);
/** Copies of others' definitions, which this repository does not serve. */
const BORROWED = /(^|\/)(third[_-]?party|vendor|google|grpc\/(health|reflection))\//;
const FIELDS = new Set(['field', 'map_field', 'oneof_field']);

interface Rpc {
  readonly node: SyntaxNode;
  readonly symbol: SymbolDraft;
  readonly service: string;
}

/** `/v1/{name=shelves/*}` is `/v1/shelves/{shelf}`. */
function pathOf(template: string): string {
  const named = (segment: string, at: number, all: string[], field: string) => {
    const name = (all[at - 1] ? singular(all[at - 1] as string) : field).replace(/.*\W/, '') || field;
    return segment === '*' ? `{${name}}` : segment === '**' ? `{*${name}}` : segment;
  };
  return template.replace(/\{([\w.]+)=([^}]*)\}/g, (_, field: string, pattern: string) =>
    pattern
      .split('/')
      .map((segment, at, all) => named(segment, at, all, field))
      .join('/'),
  );
}

function* routesOf({ node, symbol: handler, service }: Rpc, packageName: string) {
  const options = node.childrenOfType('option').filter((one) => one.child('full_ident')?.text === 'google.api.http');
  for (const at of options.flatMap((option) => option.descendants('constant'))) {
    const verb = at.parent?.children[at.parent.children.indexOf(at) - 1]?.text.replace(/.*\./, '') ?? '';
    if (VERBS.has(verb)) yield route({ at, method: verb.toUpperCase(), path: pathOf(at.text.slice(1, -1)), handler });
  }
  const path = `/${packageName}${packageName && '.'}${service}/${handler.name}`;
  yield route({ at: handler, method: 'POST', path, handler });
}

export async function extract(file: FileBuilder): Promise<void> {
  const { root } = file;
  if (!root) return;
  const symbols = new Map(file.symbols.map((symbol) => [symbol.nameStart, symbol]));
  const symbolOf = (node: SyntaxNode | undefined, name: string) => symbols.get(node?.child(name)?.start ?? -1);
  const tag = root.child('package')?.child('full_ident')?.text ?? '';

  const rpcs = root.descendants('rpc').flatMap((node): Rpc | [] => {
    const [symbol, service] = [symbolOf(node, 'rpc_name'), node.closest('service')?.child('service_name')?.text];
    return symbol && service ? { node, symbol, service } : [];
  });
  for (const { symbol, service } of rpcs) {
    const name = folded(symbol.name);
    file.declare({ scope: serviceScope(service), name, form: 'function', type: ANY_CALL, tag, symbol });
    file.declare({ scope: METHODS, name, form: 'variable' });
  }
  for (const node of root.descendants('message')) {
    const symbol = symbolOf(node, 'message_name');
    if (symbol) file.declare({ scope: MESSAGES, name: symbol.name, form: 'variable', tag, symbol });
  }
  for (const node of root.descendants(FIELDS)) {
    const [symbol, message] = [symbolOf(node, 'identifier'), symbolOf(node.closest('message'), 'message_name')];
    if (symbol && message)
      file.declare({ scope: messageScope(message.name), name: folded(symbol.name), form: 'variable', tag, symbol });
  }
  // A message is used by the rpcs and the fields that have its type.
  for (const type of root.descendants('message_or_enum_type')) {
    const name = type.children.at(-1);
    if (name && type.children.length === 1)
      file.reference('references', x.custom(NEAREST, [x.scope(MESSAGES)], name.text), name);
  }
  if (BORROWED.test(file.path)) return;
  await defineFramework({ name: 'grpc', extract: () => rpcs.flatMap((rpc) => [...routesOf(rpc, tag)]) }).extract?.(
    file,
  );
}
