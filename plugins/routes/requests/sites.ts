/**
 * What a call asks for, as far as its own function and a chain of chosen callers show. Each result is a part of the
 * pass, for the calls of one file, so that an edit costs only the files that it bears on.
 */
import {
  type Choices,
  clientsChannel,
  type Dialect,
  HOLE,
  type LinkedDeclaration,
  type LinkedExpr,
  NO_CHOICES,
  NO_SLOT,
  OPEN,
  operand,
  type PassContext,
  type Place,
  receiverOf,
  requestsChannel,
  Tracer,
} from 'spangraph/framework';
import { methodsOf } from '../methods.js';
import { Routers } from '../routers.js';
import { placeOf, readStatements, type Stated, type SymbolPlace, symbolAt } from '../statements.js';
import { presumedBase } from './presumed.js';
import { urlBelow } from './urls.js';

export interface Asked {
  readonly method: string;
  /** With `HOLE` for what is not known, and `OPEN` for what callers decide. */
  readonly url: string;
  /** Something unseen, such as an interceptor, may put a base before it. */
  readonly mayHaveBase: boolean;
}

/** A call by its file, and its position among the requests there or the calls of a wrapper. */
interface CallPlace {
  readonly path: string;
  readonly index: number;
}

/** A wrapper, and what its callers name: itself, or a method that it implements. */
interface Called {
  readonly wrapper: SymbolPlace;
  readonly named: SymbolPlace;
}

/** A request, and the calls of the wrappers around it, innermost first. */
export interface Chain {
  readonly request: CallPlace;
  readonly calls: readonly (CallPlace & Called)[];
}

/** The outermost call of a chain. */
export interface RequestSite extends SymbolPlace {
  /** How many wrappers stand between it and the request. */
  readonly depth: number;
  readonly line: number;
  /** The slot of the test around it. */
  readonly test?: number | undefined;
  readonly asked: readonly Asked[];
  readonly isPresumed: boolean;
  /** The function whose callers decide what is `OPEN`, with the chain that leads into it. */
  readonly wrapper?: (SymbolPlace & { readonly chain: Chain }) | undefined;
}

const MAX_ASKED = 24;

/** Whether further callers may show another class for the object of a call. */
function isOnOpenReceiver(tracer: Tracer, call: LinkedExpr | undefined): boolean {
  const receiver = call && receiverOf(operand(call));
  return !receiver || receiver.op === 'argument' || ['variable', 'super'].includes(tracer.valueOf(receiver).kind);
}

export class RequestSites {
  private readonly clients: readonly Dialect[];
  /** Starts the key of each cached part. It stands for the set of clients, on which the results depend. */
  private readonly keyStart: string;

  constructor(private readonly context: PassContext) {
    const dialectsIn = (path: string) => clientsChannel.read(context, path).map(({ dialect }) => dialect);
    const paths = context.filesWith(clientsChannel.name);
    const found = paths.flatMap((path) => context.part(`clients ${path}`, () => dialectsIn(path)));
    this.clients = [...new Map(found.map((dialect) => [dialect.name, dialect])).values()];
    this.keyStart = this.clients.map(({ name }) => name).join();
  }

  /** The calls that frameworks take for requests. */
  direct(): RequestSite[] {
    const { context } = this;
    const sitesIn = (path: string) =>
      readStatements(context, requestsChannel, [path]).flatMap((request, index) =>
        this.siteOf(request, { request: { path, index }, calls: [] }, [request], NO_CHOICES),
      );
    const paths = context.filesWith(requestsChannel.name);
    return paths.flatMap((path) => context.part(`${this.keyStart} ${path}`, () => sitesIn(path)));
  }

  /** The same request, as each caller of its wrapper makes it. */
  callersOf({ chain, ...wrapper }: NonNullable<RequestSite['wrapper']>): RequestSite[] {
    const { context } = this;
    return [wrapper, ...context.contractsOf(symbolAt(context, wrapper)).map(placeOf)].flatMap((named) => {
      const key = `${this.keyStart} ${JSON.stringify([chain, wrapper, named])}`;
      const paths = context.filesCalling(symbolAt(context, named));
      return paths.flatMap((path) =>
        context.part(`${key} ${path}`, () => this.callersIn(path, chain, { wrapper, named })),
      );
    });
  }

  private callersIn(path: string, chain: Chain, { wrapper, named }: Called): RequestSite[] {
    const { context } = this;
    const request = readStatements(context, requestsChannel, [chain.request.path])[chain.request.index] as Stated;
    const steps = chain.calls.flatMap((step) => {
      const call = context.callsTo(symbolAt(context, step.named), step.path)[step.index];
      return call ? { ...call, slot: call.from, chosen: this.choosing(step.wrapper, call.expr) } : [];
    });
    const inner = steps.flatMap(({ chosen }) => chosen);
    return context.callsTo(symbolAt(context, named), path).flatMap(({ expr, file, from, line }, index) => {
      const longer = { ...chain, calls: [...chain.calls, { wrapper, named, path, index }] };
      const choices = new Map([...inner, ...this.choosing(wrapper, expr)]);
      return this.siteOf(request, longer, [request, ...steps, { file, slot: from, line }], choices);
    });
  }

  /** A function may have several declarations, one for each overload. */
  private choosing(wrapper: SymbolPlace, call: LinkedExpr): [LinkedDeclaration, LinkedExpr][] {
    const { context } = this;
    const first = context.declarationOf(symbolAt(context, wrapper));
    const twins = first ? [first, ...context.linker.lookup(first.scope, first.name)] : [];
    return twins.filter(({ slot }) => slot === wrapper.slot).map((declaration) => [declaration, call]);
  }

  /** `places` are those of the chain's calls. The functions around them are left open, and no others. */
  private siteOf(request: Stated, chain: Chain, places: readonly Place[], choices: Choices): RequestSite[] {
    const place = places.at(-1) as Place;
    const owners = new Set<LinkedDeclaration>();
    const isAround = (owner: LinkedDeclaration) =>
      places.some(
        (one) => one.file.id === owner.file.id && this.symbolsAround(one).some(({ slot }) => slot === owner.slot),
      );
    const tracer = new Tracer(this.context, [], { isOpen: (owner) => isAround(owner) && Boolean(owners.add(owner)) });
    const { bases, isPresumed, mayHaveBase } = this.clientOf(tracer, request, choices);
    owners.clear();
    const all = (bases.length > 0 ? tracer.texts(request.url, choices) : []).flatMap((url) =>
      methodsOf(tracer, request.method, url.choices, 'GET').flatMap(({ text: method }) =>
        bases.map((base) => ({ method, url: urlBelow(base, url.text), mayHaveBase: mayHaveBase && !base })),
      ),
    );
    const test = this.symbolsAround(place).findLast(({ kind }) => kind === 'test')?.slot;
    const distinct = [...new Map(all.map((one) => [`${one.method} ${one.url}`, one])).values()];
    // Outside a test, a slash alone is too little to presume a request by.
    const mayBeUrl = (url: string) => /[/\uFFFE]/.test(url) && (/[\w\uFFFE]/.test(url) || test !== undefined);
    const asked = distinct.filter(({ url }) => (isPresumed ? mayBeUrl(url) : url !== HOLE)).slice(0, MAX_ASKED);
    if (asked.length === 0) return [];
    const isOpen = asked.some(({ method, url }) => method === OPEN || url.includes(OPEN));
    const mayClimb = isOpen && (owners.size > 0 || isOnOpenReceiver(tracer, [...choices.values()].at(-1)));
    const open = mayClimb ? this.wrapperOf(place, [...owners], chain) : undefined;
    const wrapper = open && { ...open, chain };
    return [{ ...placeOf(place), depth: chain.calls.length, line: place.line, test, asked, isPresumed, wrapper }];
  }

  /** The base URLs of a request's client. None if it turns out to be no request. */
  private clientOf(tracer: Tracer, request: Stated, choices: Choices) {
    const dialects = request.isPresumed ? this.clients : [request.dialect];
    const clients = new Routers(tracer, [], dialects);
    const found = clients.find(request.router, choices);
    if (request.isPresumed && found.length === 0) return { ...presumedBase(tracer, request), isPresumed: true };
    const bases = request.router ? found.flatMap((client) => clients.prefixesOf(client)) : [''];
    return { bases: clients.isGenuine(request) ? bases : [], isPresumed: false, mayHaveBase: found.length > 0 };
  }

  /** The function around the call, unless only another's parameters are open, as those of a factory may be. */
  private wrapperOf(place: Place, owners: readonly LinkedDeclaration[], { calls }: Chain): SymbolPlace | undefined {
    const around = this.context.declarationOf(place);
    const isAround = owners.length === 0 || owners.some(({ slot }) => slot === place.slot);
    const isUnchosen = ({ path, slot }: SymbolPlace) =>
      slot !== NO_SLOT && !calls.some(({ wrapper }) => wrapper.path === path && wrapper.slot === slot);
    return [...(around && isAround ? [around] : []), ...owners].map(placeOf).find(isUnchosen);
  }

  private symbolsAround({ file, line }: Place) {
    return this.context.symbolsIn(file.path).filter(({ startLine, endLine }) => startLine <= line && line <= endLine);
  }
}
