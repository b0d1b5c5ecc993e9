/** Ways of sending that many libraries and home-made buses share, in any language. */
import {
  type Bus,
  type Call,
  defineKeys,
  type Expr,
  type FrameworkFile,
  fieldOf,
  queues,
  receives,
  type SyntaxNode,
  sends,
  textOf,
  Written,
  x,
} from 'spangraph/framework';

export const EMITTER: Bus = {
  name: 'emitter',
  carries: 'event',
  fields: ['type', 'name', 'event'],
  sharedBy: {
    '@nestjs/event-emitter': 'nestjs',
    eventemitter2: 'nestjs',
    'socket.io': 'socket.io',
    'socket.io-client': 'socket.io',
    electron: 'electron',
  },
};

const EMITS = /^\$?(emit|emitAsync|publish|broadcast|trigger|fire|dispatchEvent|instrument)$/i;
const LISTENS = /^\$?(on|once|addListener|addEventListener|subscribe|listen)$/i;
/** Electron's verbs are too common to count on any other object. */
const IPC = /^(ipcMain|ipcRenderer|webContents)$/;
const NO_KEY = new Set(['signature', 'nothing', 'unknown']);

function isDomEvent(call: Call): boolean {
  return call.name === 'addEventListener' && /^[a-z]+$/.test(call.text(0) ?? '');
}

const emitters = defineKeys({
  name: 'emitters',
  *extract(file) {
    for (const at of file.calls) {
      const { name, receiver: on } = at;
      const isIpc = on !== undefined && IPC.test(on.name);
      const isSent = EMITS.test(name) || (isIpc && /^(send|sendSync|invoke)$/.test(name));
      if (!isSent && !LISTENS.test(name) && !(isIpc && name === 'handle')) continue;
      const [key, ...rest] = at.args;
      if (!key || NO_KEY.has(key.op)) continue;
      const handler = at.decorates ?? (name === 'addEventListener' ? rest[0] : rest.at(-1));
      // `emitter.on(a, f).on(b, g)` listens to one emitter.
      const first = at.chain.find((call) => call.name === name)?.receiver ?? on;
      if (isSent) yield sends({ at, bus: EMITTER, on: first, text: key, type: key });
      else if (!isDomEvent(at)) yield receives({ at, bus: EMITTER, on: first, text: key, type: key, handler });
    }
  },
});

const MESSAGES: Bus = { name: 'messages', carries: 'event', keepsOneSide: true, needsDistinctText: true };
/** Likeliest first. */
const TAGS = ['type', 'Type', 'event', 'Event', 'action', 'Action', 'kind', 'Kind', 'name', 'Name'];
/** A switch over the tag of something that is called a message. Over any other record's, it receives nothing. */
const MESSAGE = /event|message|msg|action|command|job|data|payload|\be|evt/.source;
const TAG = new RegExp(`(${MESSAGE})(\\??\\.|->)(${TAGS.join('|')})\\)?$`, 'i');
const SENDS_MESSAGE = /^(schedule|broadcast|publish|emit|dispatch|enqueue|send|postMessage)/i;
const SWITCHES = new Set(['switch_statement', 'expression_switch_statement', 'case']);
const STATEMENTS = new Set(['expression_statement', 'return_statement']);
const CASES = new Set(['switch_case', 'expression_case', 'case_statement', 'when']);

function tagOf(message: Expr | undefined): Expr | undefined {
  if (message?.op === 'construct') return tagOf(x.shape(message.args.slice(1)));
  const tags = message?.op === 'intersection' ? message.args.map(tagOf) : TAGS.map((tag) => fieldOf(message, tag));
  return tags.find(Boolean);
}

function* labelsOf(node: SyntaxNode): Generator<SyntaxNode> {
  for (const one of node.descendants(CASES, SWITCHES)) {
    for (const label of [...one.fields('value'), ...one.fields('pattern')])
      yield* /^(expression_list|pattern)$/.test(label.type) ? label.children : [label];
  }
}

/** A switch that only picks values, such as a label for each event, does not react to them. */
function onlyAssigns(node: SyntaxNode): boolean {
  const statements = node.descendants(STATEMENTS);
  return statements.length > 0 && statements.every(({ children: [first] }) => first?.type === 'assignment_expression');
}

function* casesIn(file: FrameworkFile) {
  for (const node of file.source.root?.descendants(SWITCHES) ?? []) {
    if (!TAG.test((node.field('value') ?? node.field('condition'))?.text ?? '') || onlyAssigns(node)) continue;
    for (const at of labelsOf(node))
      yield receives({ at, bus: MESSAGES, text: new Written(at).word?.text || file.exprAt(at) });
  }
}

/** One side sends `{ type: 'order.paid' }`, and the other switches on that field. */
const taggedMessages = defineKeys({
  name: 'tagged-messages',
  *extract(file) {
    for (const at of file.calls.filter(({ name }) => SENDS_MESSAGE.test(name))) {
      const text = tagOf(at.argument(0));
      if (textOf(text) !== '') yield sends({ at, bus: MESSAGES, text });
    }
    yield* casesIn(file);
  },
});

/** `new Cleanup().schedule()` runs the object's own work later. */
const jobObjects = defineKeys({
  name: 'job-objects',
  *extract(file) {
    for (const at of file.calls) {
      if (!/^(schedule|enqueue|queue|dispatch)$/i.test(at.name) || at.receiver?.op !== 'construct') continue;
      yield queues({ at, target: at.receiver, members: ['perform', 'handle', 'execute', 'run'] });
    }
  },
});

export default [emitters, taggedMessages, jobObjects];
