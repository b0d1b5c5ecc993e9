import { type Call, type Expr, type FileBuilder, FrameworkFile, Space, Written, x } from 'spangraph/framework';
import { declareConfig, readConfigUse } from './config.js';
import { BINDINGS, ROOT } from './vocabulary.js';

const BINDS = /^(bind|singleton|scoped|instance)(If)?$/;

function declareBinding(file: FileBuilder, call: Call): void {
  const [first, second] = call.args;
  const [key, value] = call.name === 'alias' ? [second, first] : [first, second];
  if (key?.op !== 'literal' || !value || file.isTest) return;
  const type = value.op === 'signature' ? x.returnOf(value) : x.instance(value);
  file.declare({ scope: BINDINGS, name: key.name, form: 'variable', type: x.inferred(type) });
}

/** A class that a doc comment names in full, or by the name that the file imports. */
function documentedClass(file: FileBuilder, written: string): Expr | undefined {
  const path = written.split('\\');
  const name = path.pop() ?? '';
  if (path[0] === '') return x.name(name, Space.Type, [x.scope(`php:${path.slice(1).join('\\')}`)]);
  return file.references.find(({ relation, expr }) => relation === 'imports' && expr.name === name)?.expr;
}

/** The accessor gives a class or the key of a binding. Failing that, `@mixin` and `@see` are the custom. */
function declareFacades(file: FrameworkFile): void {
  const { source } = file;
  for (const node of source.root?.descendants('method_declaration') ?? []) {
    if (node.field('name')?.text !== 'getFacadeAccessor') continue;
    const facade = file.declarationAt(node.closest('class_declaration')?.field('name')?.start ?? -1);
    const returned = node.descendants('return_statement')[0]?.children[0];
    if (!facade?.symbol || !returned) continue;
    const key = new Written(returned).word?.text;
    const named = file.exprAt(returned.children[0]);
    const tags = [...facade.symbol.doc.matchAll(/@(?:mixin|see) +([\w\\]+)/g)];
    const classes = [named, ...tags.map(([, written = '']) => documentedClass(source, written))];
    const bound = key ? [x.name(key, Space.Value, [x.scope(BINDINGS)])] : [];
    const type = x.firstKnown([...bound, ...classes.flatMap((one) => (one ? x.instance(one) : []))]);
    source.declare({ scope: facade.members, name: ROOT, form: 'variable', type });
  }
}

export function extract(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  declareConfig(source);
  if (source.text.includes('getFacadeAccessor')) declareFacades(file);
  for (const call of file.calls) {
    if (BINDS.test(call.name) || call.name === 'alias') declareBinding(source, call);
    readConfigUse(source, call);
  }
}
