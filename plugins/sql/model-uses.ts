/** Which models a call reads or writes, from its receiver or its arguments. */
import {
  ancestryOf,
  declarationOf,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  operand,
  optionsOf,
  type Value,
} from 'spangraph/framework';
import type { Access } from './findings.js';
import { accessOf } from './verbs.js';

export interface Model {
  readonly table: string;
  readonly isRepository: boolean;
}

/** Members and calls that lead from a model to a query on it. */
const MANAGER =
  /^(objects|query|_default_manager|_base_manager|using|getRepository|Model|Unscoped|AsNoTracking|options|set|unscoped|new)$/;
const ORM = /sqlalchemy|sqlmodel|django|gorm|typeorm|drizzle|mikro|hibernate|persistence|entityframework|doctrine/i;
const QUERY = /^(QuerySet|Builder|ActiveRecord\.Relation)$/;
const SESSION = /session|db|database|^(tx|trx|em|conn)$|manager|context|datasource/i;
/** All that one row does to its table. Its `get` and `count` are about its own fields. */
const ROW_METHOD = /^(a?save|a?delete|destroy|update|remove|soft_?remove|reload|refresh_from_db)(_\w+)?!?$/i;
const TRANSPARENT = new Set(['await', 'inferred', 'apply', 'element', 'firstKnown', 'named', 'spread']);

function unwrapped(expr: LinkedExpr): LinkedExpr {
  let inner = expr;
  while (TRANSPARENT.has(inner.op)) inner = operand(inner);
  return inner;
}

/** The last name in `a.b`, or `a.b()`. */
function spelled(expr: LinkedExpr): string {
  const inner = unwrapped(expr);
  return inner.op === 'call' ? spelled(operand(inner)) : inner.name;
}

/** A language's own operation for `a.b` has `a` as its last operand, as core's does. */
function receiverOf({ op, name, args }: LinkedExpr): LinkedExpr | undefined {
  return name && op !== 'name' && op !== 'argument' ? args.at(-1) : undefined;
}

export class ModelUses {
  constructor(
    private readonly linker: Linker,
    private readonly modelAt: (declaration: LinkedDeclaration) => Model | undefined,
  ) {}

  of(call: LinkedExpr): { model: Model; relation: Access }[] {
    const relation = call.op === 'call' ? accessOf(spelled(call)) : undefined;
    return relation ? this.ofCall(call).map((model) => ({ model, relation })) : [];
  }

  private ofCall(call: LinkedExpr): Model[] {
    const callee = unwrapped(operand(call));
    const receiver = receiverOf(callee);
    const target = this.linker.evaluate(callee);
    const isOwn = declarationOf(target)?.file.isPrelude === false;
    const onReceiver = receiver ? this.ofReceiver(receiver, callee.name) : [];
    // The project's own method has edges of its own, unless it is a repository's, which has no body.
    if (isOwn) return onReceiver.filter(({ isRepository }) => isRepository);
    const isLibrary = ORM.test(this.packageOf(target));
    const takesModels =
      onReceiver.length > 0 ? /join/i.test(callee.name) : isLibrary || (receiver && this.isSession(receiver));
    return takesModels ? [...onReceiver, ...call.args.slice(1).flatMap((one) => this.ofArgument(one))] : onReceiver;
  }

  private packageOf(value: Value): string {
    if (value.kind === 'external') return value.package;
    const declaration = declarationOf(value);
    return declaration?.file.policy.externalName?.(declaration, this.linker)?.package ?? '';
  }

  /** The model of a value that a framework has typed as a query on it. */
  private queriedBy(value: Value): Model[] {
    const isQuery = (type: Value) =>
      QUERY.test(type.kind === 'external' ? type.path : type.kind === 'instance' ? type.declaration.name : '');
    const query = ancestryOf(value, this.linker).findLast(isQuery);
    const [row] = query?.kind === 'instance' || query?.kind === 'external' ? query.args : [];
    return row ? this.ofValue(row) : [];
  }

  private isSession(receiver: LinkedExpr): boolean {
    const inner = unwrapped(receiver);
    if (SESSION.test(spelled(inner))) return true;
    const callee = inner.op === 'call' ? unwrapped(operand(inner)) : undefined;
    const outer = callee && receiverOf(callee);
    return outer !== undefined && this.isSession(outer);
  }

  private ofReceiver(receiver: LinkedExpr, method: string): Model[] {
    const inner = unwrapped(receiver);
    const value = this.linker.evaluate(receiver);
    const isRow = value.kind !== 'type' && !(value.origin && this.modelAt(value.origin));
    const direct = this.ofValue(value);
    if (direct.length > 0)
      return direct.filter(({ isRepository }) => isRepository || !isRow || ROW_METHOD.test(method));
    const queried = this.queriedBy(value);
    if (queried.length > 0) return queried;
    if (inner.op === 'member' && MANAGER.test(inner.name)) return this.ofValue(this.linker.evaluate(operand(inner)));
    return this.ofQuery(inner);
  }

  private ofArgument(argument: LinkedExpr): Model[] {
    const inner = unwrapped(argument);
    const value = this.linker.evaluate(inner);
    // A list of rows stands for their model.
    const [element] = value.kind === 'instance' || value.kind === 'external' ? value.args : [];
    const direct = this.ofValue(element ?? value);
    if (direct.length > 0) return direct;
    // `select(User.name)` and `User.class` name their model too.
    const owner = inner.op === 'member' ? this.linker.evaluate(operand(inner)) : undefined;
    return owner?.kind === 'type' ? this.ofValue(owner) : this.ofQuery(inner);
  }

  /** What a query gives is taken to be rows of its model, or a further query on it. */
  private ofQuery(expr: LinkedExpr): Model[] {
    const name = spelled(expr);
    return expr.op === 'call' && (accessOf(name) || MANAGER.test(name)) ? this.ofCall(expr).slice(0, 1) : [];
  }

  private ofValue(value: Value): Model[] {
    return optionsOf(value).flatMap((option) => {
      const inner = option.kind === 'type' ? option.of : option.kind === 'super' ? option.self : option;
      const concrete = this.linker.concrete(inner);
      const held = option.origin && this.modelAt(option.origin);
      if (held || concrete.kind !== 'instance') return held ?? [];
      return this.modelAt(concrete.declaration) ?? [];
    });
  }
}
