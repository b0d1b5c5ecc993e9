/**
 * GoFrame serves each method of a bound controller at the path in its request type's tag:
 * ``type ListReq struct { g.Meta `path:"/items" method:"get"` }``. The type lends the tag's values as hidden members.
 */
import { type Expr, type FrameworkFile, group, route, type Statement, x } from 'spangraph/framework';

export const REQUEST_METHOD = /Context, \w+ \*[\w.]*Req\)/;
const TAG = /\bg\.Meta\s+`([^`]*)`/g;

function declareTags(file: FrameworkFile): void {
  const { source } = file;
  for (const { 1: tag = '', index } of source.text.matchAll(TAG)) {
    const type = source.declarations.findLast(
      ({ form, symbol }) => form === 'type' && symbol && symbol.start <= index && index < symbol.end,
    );
    const read = (key: string) => new RegExp(`\\b${key}:"([^"]*)"`).exec(tag)?.[1];
    const path = read('path');
    if (!type || !path) continue;
    const methods = (read('method') ?? 'all').split(',').map((method) => x.literal(method.trim()));
    source.declare({ scope: type.members, name: '#path', form: 'variable', type: x.literal(path) });
    source.declare({ scope: type.members, name: '#method', form: 'variable', type: x.tuple(methods) });
  }
}

export function* metaRoutes(file: FrameworkFile): Generator<Statement> {
  declareTags(file);
  const { source } = file;
  for (const { symbol, type } of source.declarations) {
    if (!symbol?.owner || !REQUEST_METHOD.test(symbol.signature)) continue;
    const self = source.references.find(({ at }) => symbol.start <= at.start && at.end <= symbol.nameStart)?.expr;
    const given = type.args[type.flags]?.args[0] as Expr;
    if (!self) continue;
    const common = { at: symbol, origin: x.member(given, 'Meta') };
    yield group({ ...common, self });
    yield route({
      ...common,
      router: self,
      method: x.member(given, '#method'),
      path: x.member(given, '#path'),
      handler: symbol,
    });
  }
}
