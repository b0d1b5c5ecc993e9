/** The one link pass for all keys: statements in, and out come events and jobs with their senders and receivers. */
import {
  keysChannel,
  type PassBrokenSite,
  type PassContext,
  type PassEdge,
  type PassNode,
  type PassResult,
  SymbolFlag,
} from 'spangraph/framework';
import { cached, groupBy } from 'spangraph/plugin';
import { type Receiver, type Side, sidesIn } from './sides.js';
import { idOf, type Spot } from './spots.js';

/** The sides of one key in one place. */
interface Meeting {
  readonly senders: Side[];
  readonly receivers: Set<Receiver>;
}

const meetingIdOf = ({ bus, scopes, ids }: Side): string => `${bus.name} ${scopes[0]} ${ids[0]}`;

/** An emitter's class and its supertypes are one place, but two subclasses of one base are not. */
function isSamePlace(a: Side, b: Side): boolean {
  return a.scopes.includes(b.scopes[0] as string) || b.scopes.includes(a.scopes[0] as string);
}

function meetingsOf(senders: readonly Side[], receivers: readonly Receiver[]): Meeting[] {
  const byKey = groupBy(receivers, ({ bus, ids }) => `${bus.name} ${ids[0]}`);
  const meetings = new Map<string, Meeting>();
  for (const sender of senders) {
    const found = () => [...sender.ids, ''].flatMap((id) => byKey.get(`${sender.bus.name} ${id}`) ?? []);
    const open = () => ({ senders: [], receivers: new Set(found().filter((one) => isSamePlace(one, sender))) });
    cached(meetings, meetingIdOf(sender), open).senders.push(sender);
  }
  const met = new Set([...meetings.values()].flatMap((meeting) => [...meeting.receivers]));
  for (const receiver of receivers.filter((one) => !met.has(one))) {
    // Jobs that nothing sends may share a name and still be different jobs, so the handler is part of the id.
    const id = meetingIdOf(receiver) + (receiver.bus.carries === 'job' ? idOf(receiver.handler) : '');
    cached(meetings, id, () => ({ senders: [], receivers: new Set<Receiver>() })).receivers.add(receiver);
  }
  return [...meetings.values()];
}

function counts({ senders, receivers }: Meeting, { bus, symbol }: Side): boolean {
  if (receivers.size > 0 && (senders.length > 0 || bus.carries === 'job')) return true;
  if (!bus.keepsOneSide) return false;
  return symbol !== undefined || new Set([...receivers].map(({ at }) => at.file.id)).size > 1;
}

class Result {
  readonly nodes: PassNode[] = [];
  readonly edges = new Map<string, PassEdge>();
  readonly broken: PassBrokenSite[] = [];
  private readonly namesakes = new Map<string, number>();

  constructor(private readonly context: PassContext) {}

  link(from: Spot, relation: string, to: Spot | string, isInferred: boolean): void {
    const id = `${idOf(from)} ${from.line} ${relation} ${typeof to === 'string' ? to : idOf(to)}`;
    this.edges.set(id, { from, to, relation, line: from.line, isInferred });
  }

  add(meeting: Meeting): void {
    const { senders, receivers } = meeting;
    const first = (senders[0] ?? [...receivers][0]) as Side;
    const { carries } = first.bus;
    if (!counts(meeting, first)) return;
    const isInferred = !first.symbol && !first.isType;
    if (carries === 'call') {
      for (const { at } of senders) for (const { handler } of receivers) this.link(at, 'invokes', handler, isInferred);
      return;
    }
    const key = first.symbol ?? this.nodeFor(meeting, first);
    for (const { at } of senders) this.link(at, 'sends', key, isInferred);
    for (const { at, handler } of receivers) {
      if (carries === 'callback') this.link(handler, 'stored_in', key, true);
      else if (at.file.id === handler.file.id) this.link({ ...handler, line: at.line }, 'receives', key, isInferred);
      else {
        this.link(handler, 'receives', key, isInferred);
        if (!first.symbol) this.link(at, 'subscribes', key, isInferred);
      }
    }
  }

  /** A job stands where it is received, and an event at the constant or the class that spells it. */
  private nodeFor({ senders, receivers }: Meeting, { bus, label, isType }: Side): string {
    const kind = bus.carries;
    const home = kind === 'job' ? undefined : [...senders, ...receivers].find((side) => side.home)?.home;
    const { file, slot, line } = home ?? ([...receivers][0] as Receiver).at;
    const base = `${file.path}::${kind} ${label}`;
    const count = (this.namesakes.get(base) ?? 0) + 1;
    this.namesakes.set(base, count);
    const id = count > 1 ? `${base}#${count}` : base;
    const ownLine = () => this.context.symbolsIn(file.path).find((symbol) => symbol.slot === slot)?.line ?? 1;
    this.nodes.push({
      id,
      // A job or a type is usually named like a symbol. The prefix keeps that name from becoming ambiguous.
      name: kind === 'job' || isType ? `${kind} ${label}` : label,
      kind,
      path: file.path,
      line: line || this.context.part(`line of ${idOf({ file, slot })}`, ownLine),
      flags: kind === 'job' ? SymbolFlag.Entry : 0,
      signature: `${kind} ${label}`,
    });
    return id;
  }
}

export function linkKeys(context: PassContext): PassResult {
  const files = context.filesWith(keysChannel.name).map((path) => context.part(path, () => sidesIn(context, path)));
  const result = new Result(context);
  for (const { at, target, name, problem } of files.flatMap(({ queued }) => queued)) {
    result.link(at, 'queues', target, false);
    const cause = `${name} is queued with other arguments than it takes: ${problem}`;
    if (problem) result.broken.push({ from: at, line: at.line, name, relation: 'queues', cause });
  }
  const [senders, receivers] = [files.flatMap((one) => one.senders), files.flatMap((one) => one.receivers)];
  for (const meeting of meetingsOf(senders, receivers)) result.add(meeting);
  return { nodes: result.nodes, edges: [...result.edges.values()], broken: result.broken };
}
