/** Has a model read the sections of documents, and keeps what their text bears out. */

import { UserError } from 'spangraph/plugin';
import {
  askInBatches,
  batchesOf,
  type Graph,
  type Host,
  isObject,
  matchSymbols,
  modelsOf,
  type Note,
  oneLine,
  ownLines,
  type Project,
  type Subject,
  subjectOf,
} from 'spangraph/tool';
import { CONCEPT_RELATIONS, type Concept, conceptId, type Reading, readings } from './notes.js';

const PASSAGE_LENGTH = { min: 80, max: 12_000 };
const MAX_CONCEPTS = 5;
const MAX_NAME = 60;
const MAX_DESCRIPTION = 200;
/** So that one call has a bounded cost, and ends within a client's patience. */
const MAX_REQUESTS = 40;
const INSTRUCTION =
  `Each item is a passage of documentation. List up to ${MAX_CONCEPTS} concepts that it explains, each named in the ` +
  "passage's own words, with the identifiers that the passage gives as its code, and the relations that it states " +
  `between them: ${Object.keys(CONCEPT_RELATIONS).join(', ')}. A passage may have none.`;
const SHAPE =
  '{"concepts": [{"name": "", "description": "one sentence", "code": ["Type.method"]}], ' +
  '"relations": [{"from": "", "relation": "", "to": ""}]}';

interface Passage {
  readonly subject: Subject;
  readonly text: string;
}

/** The passages that no model has read, and the readings of those that moved, under their new ids. */
function survey(project: Project, graph: Graph): { unread: Passage[]; moved: Note<Reading>[] } {
  const known = readings.in(project, graph);
  const unread: Passage[] = [];
  const moved: Note<Reading>[] = [];
  for (const file of graph.files().filter(({ category }) => category === 'document')) {
    const lines = project.lines(graph, file.path);
    for (const symbol of graph.symbolsIn(file.path).filter((one) => one.file.id === file.id)) {
      const note = known.of(symbol);
      if (note?.id === symbol.id) continue;
      const subject = subjectOf(project, graph, symbol);
      const text = ownLines(graph, symbol, lines, () => []).join('\n');
      if (note) moved.push({ ...subject, value: note.value });
      else if (text.trim().length >= PASSAGE_LENGTH.min)
        unread.push({ subject, text: text.slice(0, PASSAGE_LENGTH.max) });
    }
  }
  return { unread, moved };
}

function objectsIn(list: unknown): Record<string, unknown>[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

/** Models invent: a concept or an identifier counts only if the passage holds its name. */
function readingOf(answer: unknown, { text }: Passage, resolve: (name: string) => Concept['symbols']) {
  if (!isObject(answer) || !Array.isArray(answer.concepts)) return undefined;
  const plain = (words: string) => words.toLowerCase().replace(/[\s_-]+/g, ' ');
  const passage = plain(text);
  const concepts = objectsIn(answer.concepts)
    .map(({ name, description, code }) => ({
      name: oneLine(name, MAX_NAME),
      description: oneLine(description, MAX_DESCRIPTION),
      symbols: [code]
        .flat()
        .flatMap((one) => (typeof one === 'string' && one && text.includes(one) ? resolve(one) : [])),
    }))
    .filter(({ name }) => name && passage.includes(plain(name)))
    .slice(0, MAX_CONCEPTS);
  const ids = new Set(concepts.map(({ name }) => conceptId(name)));
  const relations = objectsIn(answer.relations)
    .map(({ from, relation, to }) => ({
      from: oneLine(from, MAX_NAME),
      relation: Object.hasOwn(CONCEPT_RELATIONS, String(relation)) ? String(relation) : 'relates_to',
      to: oneLine(to, MAX_NAME),
    }))
    .filter(({ from, to }) => ids.has(conceptId(from)) && ids.has(conceptId(to)) && conceptId(from) !== conceptId(to));
  return { concepts, relations };
}

export async function extractConcepts(project: Project, host: Host): Promise<string> {
  const { model, advice } = await modelsOf(project.services());
  const complete = model?.complete ?? host.sample;
  if (!complete) {
    throw new UserError(`the index is built, but mode deep needs a client that can sample, or a model; ${advice}`);
  }
  const { read, remaining } = await project.withGraph(async (graph) => {
    const { unread, moved } = survey(project, graph);
    const resolve = (name: string) => {
      const found = matchSymbols(graph, project.root, name).filter(({ file }) => file.category === 'code');
      return found.length === 1 ? found.map(({ id, path }) => ({ id, path })) : [];
    };
    const read = await askInBatches(
      // A host may be asked once in a call.
      batchesOf(unread).slice(0, model ? MAX_REQUESTS : 1),
      {
        activity: 'reading documents',
        instruction: INSTRUCTION,
        shape: SHAPE,
        tokensPerItem: 350,
        complete,
        save(answers) {
          const notes = answers.flatMap(([passage, answer]) => {
            const value = readingOf(answer, passage, resolve);
            return value ? { ...passage.subject, value } : [];
          });
          readings.save(project, notes);
          return notes.length;
        },
      },
      host,
    );
    readings.save(project, moved);
    return { read, remaining: unread.length - read };
  }, host);

  const concepts = await project.withGraph((graph) => new Map(graph.kindCounts()).get('concept') ?? 0, host);
  const rest = remaining > 0 ? `; ${remaining} sections remain: run it again` : '';
  return `${concepts} concepts, marked INFERRED (${read} sections read by ${model?.name ?? "the client's model"})${rest}`;
}
