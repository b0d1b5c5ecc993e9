/** Knows clients and servers by the names that generators give their types, so the generated code may be absent. */
import {
  ancestryOf,
  argumentsOf,
  type CallChoice,
  chooseFor,
  declarationOf,
  type ImpliedLink,
  instanceOf,
  isKnown,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  NOTHING,
  operand,
  optionsOf,
  type PolicyExtension,
  receiverOf,
  Trait,
  type Value,
} from 'spangraph/framework';
import { fileNameOf, folderOf, groupBy } from 'spangraph/plugin';
import { folded, isGeneratedPath, METHODS, NEAREST, serviceScope } from './names.js';

const CLIENT =
  /(?:^|\W)(?:New)?(\w+?)(?:::|\.)?(?:(?:Promise)?Client|(?:Blocking|Future|Coroutine)?Stub)(?:\.new)?(?:\(\))?$/;
/** `GreeterGrpc.newBlockingStub(channel)`, where that class is not there to be read. */
const STUB_MAKER = /(\w+)Grpc\.new\w*Stub\(\)$/;
const SERVER = /(?:^|\W)(?:Unimplemented)?(\w+?)(?:Server|Servicer|Handler|(?:Coroutine)?ImplBase|Base|::Service)$/;
/** These are given the service: Connect's `createClient(Service, transport)`, and NestJS's `getService('Service')`. */
const MAKES_CLIENT = /^(create(Promise|Callback)?Client|useClient|getService)$/;

/** A type's name, and a text that may tell which package it was generated for. */
type Spelled = readonly [name: string, place: string];

function spellingOf(value: Value): Spelled[] {
  if (value.kind === 'external') return [[value.path, value.path]];
  const { name, file } = value.kind === 'instance' ? value.declaration : { name: '', file: undefined };
  return file && isGeneratedPath(file.path) ? [[name, file.path]] : [];
}

/** A type that the build generates into the repository's own package is known only by how it is written. */
function writtenAs(type: LinkedExpr | undefined, linker: Linker): Spelled[] {
  if (!type || isKnown(linker.evaluate(type))) return [];
  const { name } = type.op === 'instance' ? operand(type) : type;
  return [[name, name]];
}

/** Copies of one file count as the first. Of versions, the one that `place` names is meant. */
function rpcOf(service: string | undefined, place: string, method: string, linker: Linker): LinkedDeclaration[] {
  const found = service ? linker.lookup(serviceScope(service), folded(method)) : [];
  const versions = [...groupBy(found, ({ tag }) => tag).values()].flatMap((copies) => copies.slice(0, 1));
  const words = place.split(/[\W_]/);
  const meant = versions.length > 1 ? versions.filter(({ tag }) => words.includes(tag.replace(/.*\./, ''))) : versions;
  return meant.length === 1 ? meant : [];
}

function servicesOf(client: Value, linker: Linker): Spelled[] {
  const { made } = client;
  const service =
    made && MAKES_CLIENT.test(operand(made).name || operand(operand(made))?.name || '') ? made.args[1] : undefined;
  if (service) return [[service.name, declarationOf(linker.evaluate(service))?.file.path ?? '']];
  return [...spellingOf(linker.concrete(client)), ...writtenAs(client.origin?.type, linker)].map(([name, place]) => [
    (STUB_MAKER.exec(name) ?? CLIENT.exec(name))?.[1] ?? '',
    place,
  ]);
}

/** A client's call is one of the rpc, as well as one of the generated method. */
function choose(call: LinkedExpr, linker: Linker, next: () => CallChoice[]): CallChoice[] {
  const callee = operand(call);
  const receiver = receiverOf(callee);
  const isRpc = (name: string) => linker.lookup(METHODS, folded(name)).length > 0;
  const method = receiver && [callee.name, callee.name.replace(/Async$/, '')].find(isRpc);
  if (!method || isGeneratedPath(call.file.path)) return next();
  const services = optionsOf(linker.evaluate(receiver)).flatMap((client) => servicesOf(client, linker));
  const [rpc] = services.flatMap(([service, place]) => rpcOf(service, place, method, linker));
  return rpc ? [...next(), chooseFor(linker, linker.valueFrom([rpc]), argumentsOf(linker, call), call)] : next();
}

function impliedLinks(type: LinkedDeclaration, linker: Linker, next: () => ImpliedLink[]): ImpliedLink[] {
  const links = next();
  if (type.form !== 'type' || type.traits & Trait.Interface || isGeneratedPath(type.file.path)) return links;
  // Some languages implement an interface without naming it.
  const byShape = links.flatMap(({ relation, to }) => (relation === 'implements' ? instanceOf(to) : []));
  const bases = [...ancestryOf(instanceOf(type), linker).slice(1), ...byShape].flatMap(spellingOf);
  bases.push(...type.supertypes.flatMap((supertype) => writtenAs(supertype, linker)));
  const served = bases.flatMap(([name, place]) => {
    const service = SERVER.exec(name)?.[1];
    if (!service || linker.lookupAll(serviceScope(service)).length === 0) return [];
    const methods = linker.lookupAll(type.members).filter(({ form }) => form === 'function');
    return methods.flatMap((from) =>
      rpcOf(service, place, from.name, linker).map((to) => ({ from, to, relation: 'serves' })),
    );
  });
  return [...links, ...new Map(served.map((link) => [link.from, link])).values()];
}

/** Generators keep the name of a `.proto` file and, as a rule, its folders. Copies of one file count as the first. */
function nearest(expr: LinkedExpr, linker: Linker): Value {
  const all = linker.lookup(operand(expr).name, expr.name);
  const copies = [...groupBy(all, ({ tag }) => tag).values()];
  const stemOf = (path: string) => fileNameOf(path).replace(/(_grpc|_pb2?|_connect)*\..*/, '');
  const folders = new Set(folderOf(expr.file.path).split('/'));
  const likeness = ({ file: { path } }: LinkedDeclaration) =>
    Number(stemOf(path) === stemOf(expr.file.path)) * folders.size +
    folderOf(path)
      .split('/')
      .filter((folder) => folders.has(folder)).length;
  const [best] = copies.toSorted((a, b) => Math.max(...b.map(likeness)) - Math.max(...a.map(likeness)));
  const meant = all.find(({ file }) => file === expr.file) ?? best?.[0];
  if (meant?.file !== expr.file) linker.markInferred();
  return meant ? linker.valueFrom([meant]) : NOTHING;
}

export const policy: PolicyExtension = { choose, impliedLinks, operations: { [NEAREST]: nearest } };
