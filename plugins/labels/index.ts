import { definePlugin, parameter, UsageError, UserError } from 'spangraph/plugin';
import {
  type Answer,
  type Community,
  type Completion,
  communitiesOf,
  communityService,
  defineTool,
  type Graph,
  isObject,
  line,
  modelsOf,
  oneLine,
  requireModel,
  section,
  type ToolContext,
} from 'spangraph/tool';
import { MAX_LABEL, nameCommunities } from './naming.js';

const PLUGIN_NAME = 'labels';
/** Marks a name that came through `set_labels`, which no model overwrites. */
const CHOSEN_PREFIX = 'chosen:';
const SHOWN_MEMBERS = 3;

type Method = 'sampling' | 'api' | 'placeholder';

async function bestMethod(context: ToolContext): Promise<Method> {
  if (context.host.sample) return 'sampling';
  return (await modelsOf(context)).model ? 'api' : 'placeholder';
}

async function writerFor(method: 'sampling' | 'api', context: ToolContext) {
  const { sample, signal } = context.host;
  if (method === 'api') {
    const model = await requireModel(context, 'method api');
    return { author: model.name, complete: (completion: Completion) => model.complete({ ...completion, signal }) };
  }
  if (!sample) throw new UserError('this client cannot sample; use method auto, or name them with set_labels');
  return { author: "the client's model", complete: sample };
}

function listOf(graph: Graph, communities: readonly Community[]): Answer {
  const membersOf = ({ keyMembers }: Community) =>
    keyMembers.slice(0, SHOWN_MEMBERS).flatMap((key) => graph.symbol(key)?.qualifiedName ?? []);
  return {
    labels: section(communities, (one) => `${one.id} ${one.name}  (${membersOf(one).join(', ')})`, {
      json: (one) => ({ id: one.id, name: one.name, size: one.size, members: membersOf(one) }),
    }),
  };
}

const samplingStatus = defineTool({
  name: 'sampling_status',
  title: 'Say which model would be used',
  description: 'Whether the client can sample, whether a key is set, and which will be used.',
  input: {},
  index: 'none',
  async run(context) {
    const { host } = context;
    const { model, advice } = await modelsOf(context);
    const method = await bestMethod(context);
    return {
      sampling: line(`the client ${host.sample ? 'can' : 'cannot'} sample`, host.sample !== undefined),
      api_key: line(model ? `${model.provider} is set up, with ${model.name}` : `no key: ${advice}`, !!model),
      provider: model?.provider,
      model: model?.name,
      method: line(`label_communities will use method ${method}`, method),
    };
  },
});

const labelCommunities = defineTool({
  name: 'label_communities',
  title: 'Name communities',
  description: "Names the largest communities with the client's model, else an API key, else from their members.",
  input: {
    method: parameter
      .choice('Who names them; auto takes the best that is available', [
        'auto',
        'sampling',
        'api',
        'cli',
        'placeholder',
      ])
      .default('auto'),
    limit: parameter.integer('How many communities to name', { min: 1, max: 200 }).default(50),
  },
  effect: 'writes',
  usesNetwork: true,
  requires: [communityService],
  async run(context, { method: asked, limit }) {
    const { project, graph } = context;
    const method = asked === 'auto' ? await bestMethod(context) : asked === 'cli' ? 'api' : asked;
    const largest = async () => (await communitiesOf(project, graph, { isCurrent: true })).list.slice(0, limit);
    const before = await largest();
    if (method === 'placeholder') {
      const message = line('no model was used; to choose better names than these, call set_labels');
      return { message, method, labeled: 0, ...listOf(graph, before) };
    }
    const { author, complete } = await writerFor(method, context);
    const open = before.filter(({ name }) => !project.notes(PLUGIN_NAME).get(CHOSEN_PREFIX + name));
    const names = open.length > 0 ? await nameCommunities(project, graph, open, complete) : new Map<number, string>();

    // The files may have changed, and the communities been numbered anew, while the model wrote.
    const byIdentity = new Map(before.map(({ id, identity }) => [identity, names.get(id)]));
    const labels = (await largest()).map(({ id, identity }) => [id, byIdentity.get(identity) ?? ''] as const);
    const given = new Map(labels.filter(([, name]) => name));
    await (await context.use(communityService)).saveLabels(given);
    const kept = before.length > open.length ? `; ${before.length - open.length} keep their name from set_labels` : '';
    const message = line(`${given.size} of ${before.length} named by ${author}${kept}`);
    return { message, method, labeled: given.size, ...listOf(graph, await largest()) };
  },
});

function checkLabels(value: unknown): Record<string, string> {
  if (!isObject(value) || Object.values(value).some((name) => typeof name !== 'string')) {
    throw new UsageError('labels must map community ids to names, such as {"0": "Request routing"}');
  }
  return value as Record<string, string>;
}

const LABELS_SCHEMA = { type: 'object', additionalProperties: { type: 'string' } } as const;

const setLabels = defineTool({
  name: 'set_labels',
  title: 'Save names of communities',
  description: 'Saves names that you chose for communities.',
  input: { labels: parameter.structured('{id: name}; "" resets', LABELS_SCHEMA, checkLabels).required() },
  effect: 'writes',
  requires: [communityService],
  async run({ project, graph, use }, input) {
    const labels = Object.entries(input.labels).map(([id, name]) => [id, oneLine(name, MAX_LABEL)] as const);
    await (await use(communityService)).saveLabels(Object.fromEntries(labels));
    project.notes(PLUGIN_NAME).setMany(labels.map(([, name]) => [CHOSEN_PREFIX + name, true]));
    const { list } = await communitiesOf(project, graph);
    const named = labels.flatMap(([id]) => list[Number(id)] ?? []);
    return { message: line(`${labels.length} saved`), labeled: labels.length, ...listOf(graph, named) };
  },
});

export default definePlugin({
  name: PLUGIN_NAME,
  apiVersion: 1,
  description: "Names communities through the client's model, your own, or the agent",
  sharedNotes: (z) => ({ [CHOSEN_PREFIX]: z.boolean() }),
  tools: [samplingStatus, labelCommunities, setLabels],
});
