/**
 * Each router is a scope whose members are its procedures and its inner routers. A client's `api.notes.recent` is
 * then a lookup from the router whose type the server exports.
 */
import {
  type Call,
  type Expr,
  type FileBuilder,
  FrameworkFile,
  inlineHandler,
  type SyntaxNode,
  x,
} from 'spangraph/framework';

const ROOT = 'trpc root';
const MAKES_ROUTER = /^(router|createTRPCRouter|createRouter|mergeRouters)$/;
const RESOLVES = /^(query|mutation|subscription)$/;
const ASKS =
  /^(query|mutate|subscribe|use(Suspense)?(Infinite)?Query|useMutation|useSubscription|(query|infiniteQuery|mutation|subscription)Options|prefetch)$/;

/** Routers and procedures that stand in a variable, by its name. */
const VARIABLES = 'trpc variables';
const variable = (name: string): Expr => x.namedMember(x.scope(VARIABLES), name);

class Routers {
  private readonly source: FileBuilder;

  constructor(private readonly file: FrameworkFile) {
    this.source = file.source;
  }

  /** Declares what a node holds, if that is a router or a procedure. */
  declare(scope: string, name: string, node: SyntaxNode | undefined, isInRouter: boolean): void {
    const { file, source } = this;
    if (node?.type === 'satisfies_expression') {
      this.declare(scope, name, node.children[0], isInRouter || /TRPCRouterRecord$/.test(node.text));
      return;
    }
    const call = node && file.callAt(node);
    if (call && RESOLVES.test(call.name) && (isInRouter || /procedure/i.test(call.node.text.slice(0, 80)))) {
      source.declare({ scope, name, form: 'alias', type: this.resolverOf(call, name) });
    } else if (call && MAKES_ROUTER.test(call.name)) {
      source.declare({ scope, name, form: 'variable', type: this.router(call.written.items.map((item) => item.node)) });
    } else if (isInRouter && node?.type === 'object') {
      source.declare({ scope, name, form: 'variable', type: this.router([node]) });
    } else if (isInRouter && node?.type.endsWith('identifier')) {
      source.declare({ scope, name, form: 'alias', type: variable(node.text) });
    }
  }

  private resolverOf(call: Call, name: string): Expr {
    const given = call.argument(0);
    return inlineHandler(this.file, given, name, call)?.expr ?? given ?? x.unknown;
  }

  /** Its parts are objects, or routers that are merged into it. */
  private router(parts: readonly (SyntaxNode | undefined)[]): Expr {
    const scope = this.source.localScope();
    const merge = (node: SyntaxNode | undefined) =>
      node && this.source.declare({ scope, name: '*', form: 'alias', type: variable(node.text) });
    for (const part of parts) {
      if (part?.type === 'identifier') merge(part);
      for (const member of part?.type === 'object' ? part.children : []) {
        const name = (member.field('key') ?? member).text.replace(/^['"]|['"]$/g, '');
        if (member.type === 'spread_element') merge(member.children[0]);
        else this.declare(scope, name, member.field('value') ?? member, true);
      }
    }
    return x.scope(scope);
  }
}

/** `['notes', 'recent']` for `api.notes.recent.query()`, without the client itself. */
function pathOf({ node }: Call): string[] {
  const path: string[] = [];
  let at = node.field('function')?.field('object');
  for (; at?.type === 'member_expression'; at = at.field('object')) path.unshift(at.field('property')?.text ?? '');
  return at?.type === 'this' ? path.slice(1) : path;
}

export function extract(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  const routers = new Routers(file);
  const statements = source.isTest ? [] : (source.root?.children ?? []).map((one) => one.field('declaration') ?? one);
  for (const declarator of statements.flatMap((one) => one.childrenOfType('variable_declarator')))
    routers.declare(VARIABLES, declarator.field('name')?.text ?? '', declarator.field('value'), false);
  for (const alias of statements.filter(({ type }) => type === 'type_alias_declaration')) {
    const [, name] = /^typeof (\w*[rR]outer)$/.exec(alias.field('value')?.text ?? '') ?? [];
    if (name) source.declare({ scope: ROOT, name: '*', form: 'alias', type: variable(name) });
  }
  for (const call of file.calls) {
    const path = ASKS.test(call.name) ? pathOf(call) : [];
    const procedure = path.reduce((router, name) => x.namedMember(router, name), x.scope(ROOT));
    if (path.length > 0) source.reference('calls', procedure, { start: call.start, end: call.start });
  }
}
