/** Functions, methods, closures and tests. */
import {
  type DeclarationDraft,
  type Expr,
  ParameterFlag,
  type SymbolDraft,
  SymbolFlag,
  type SyntaxNode,
  x,
} from 'spangraph/language';
import type { Block, Source } from './source.js';
import { readStatement } from './statements.js';
import { bareName, bindTypeParameters, lowerSignature, type Signature, type Variable } from './types.js';
import { STANDARD_METHODS } from './universe.js';
import { builtin, Container, Op } from './vocabulary.js';

const TEST_NAME = /^(Test|Benchmark|Fuzz|Example)(?!\p{Ll})/u;
/** Hooks that `go test` and testify's suites run by name. */
const TEST_HOOK = /^(TestMain|(Setup|TearDown)(Suite|Test|SubTest)|(Before|After)Test)$/;
/** Directives that hand a function to C, to WebAssembly or to another package's linker symbol. */
const EXPORT_DIRECTIVE = /^(export|go:linkname|go:wasmexport) /m;
/** Results that no link pass follows. */
const PLAIN_RESULT = /^\(?(\w+ )?(bool|error|u?int\d*|float\d+|\[\]byte)\b/;

function readBody(source: Source, node: SyntaxNode, signature: Signature, block: Block, owner?: DeclarationDraft) {
  signature.parameters.forEach(({ name, type, flags }, position) => {
    if (!name) return;
    const value = flags & ParameterFlag.Rest ? builtin(Container.Slice, [type]) : type;
    block.bind(name, owner && !(flags & ParameterFlag.Receiver) ? x.argument(owner, position, name, value) : value);
  });
  for (const { name, type } of signature.results) if (name) block.bind(name, type);
  const outer = source.returning;
  source.returning = PLAIN_RESULT.test(node.field('result')?.text ?? '') ? undefined : owner;
  for (const statement of node.field('body')?.children ?? []) readStatement(source, statement, block);
  source.returning = outer;
}

export function lowerClosure(source: Source, node: SyntaxNode, outer: Block): Expr {
  const signature = withOwnFirstParameter(lowerSignature(source, node, outer));
  readBody(source, node, signature, outer.child());
  return signature.type;
}

/** Types are shared within a file, but a link pass must tell what is handed to one closure from what another gets. */
function withOwnFirstParameter(signature: Signature): Signature {
  const [first, ...others] = signature.parameters;
  if (first?.type.op !== 'instance') return signature;
  const type = { ...first.type };
  const args = signature.type.args.with(1, x.parameter(first.name, type, first.flags));
  return { ...signature, parameters: [{ ...first, type }, ...others], type: { ...signature.type, args } };
}

/** A closure that has a symbol. `bind` runs before the body is read, for closures that can call themselves. */
export function declareClosure(
  source: Source,
  node: SyntaxNode,
  outer: Block,
  symbol: SymbolDraft,
  bind?: (closure: Expr) => void,
): Expr {
  const signature = lowerSignature(source, node, outer);
  const scope = outer === source.top ? source.scope : source.innerScope();
  const declaration = source.declare({ scope, name: symbol.name, form: 'function', type: signature.type, symbol });
  const closure = x.declared(declaration);
  bind?.(closure);
  readBody(source, node, signature, outer.child(), declaration);
  return closure;
}

/** Binds the receiver's type parameters too, which each method may name as it likes. */
function lowerReceiver(source: Source, receiver: SyntaxNode, owner: SyntaxNode, block: Block): Variable {
  const generic = source.name(owner.text);
  const args = (owner.parent?.field('type_arguments')?.children ?? []).map((parameter, position) => {
    const variable = x.custom(Op.ReceiverParameter, [generic], '', position);
    block.bind(parameter.text, variable);
    return variable;
  });
  source.file.reference('references', generic, owner);
  const type = source.instance(x.apply(generic, args));
  return { name: receiver.field('name')?.text ?? '', type, flags: ParameterFlag.Receiver };
}

function roleFlags(source: Source, { name, owner, doc }: SymbolDraft): number {
  if (source.file.isTest && TEST_HOOK.test(name)) return SymbolFlag.Entry;
  if (owner) return STANDARD_METHODS.has(name) ? SymbolFlag.Override : 0;
  const isEntry = name === 'init' || (name === 'main' && source.packageName === 'main') || EXPORT_DIRECTIVE.test(doc);
  return isEntry ? SymbolFlag.Entry : 0;
}

export function declareFunction(source: Source, node: SyntaxNode): void {
  const nameNode = node.field('name');
  if (!nameNode) return;
  const name = nameNode.text;
  const receiverNode = node.field('receiver')?.children[0];
  const ownerNode = bareName(receiverNode?.field('type'));
  const owner = ownerNode?.text ?? '';
  source.current = owner ? `${owner}.${name}` : name;

  const isTest = source.file.isTest && TEST_NAME.test(name) && name !== 'TestMain';
  const kind = isTest ? 'test' : owner ? 'method' : 'function';
  const symbol = source.file.symbol({ name, kind, node, nameNode, body: node.field('body'), owner });
  symbol.flags = source.flagsFor(name) | roleFlags(source, symbol);

  const block = source.top.child();
  const receiver = receiverNode && ownerNode && lowerReceiver(source, receiverNode, ownerNode, block);
  const signature = lowerSignature(source, node, block, receiver, bindTypeParameters(source, node, name, block));
  const scope = owner ? `${source.scope}.${owner}` : source.scope;
  // A package may have many of these, and nothing can name them.
  const isNameless = name === '_' || (name === 'init' && !owner);
  const type = signature.type;
  const declaration = isNameless ? undefined : source.declare({ scope, name, form: 'function', type, symbol });
  readBody(source, node, signature, block, declaration);
}
