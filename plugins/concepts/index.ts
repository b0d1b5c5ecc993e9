import { definePlugin, relationsWith, UsageError } from 'spangraph/plugin';
import { builtProject, type Host, line, type Project } from 'spangraph/tool';
import { CONCEPT_RELATIONS, readingSchemas } from './notes.js';
import { conceptPass } from './pass.js';

async function extract(project: Project, host: Host): Promise<string> {
  return (await import('./extract.js')).extractConcepts(project, host);
}

// A plugin of its own, since a pass runs again whenever any note of its plugin changes.
export default definePlugin({
  name: 'concepts',
  apiVersion: 1,
  description: "Concepts and their relations, which a model extracts from documents in build's deep mode",
  sharedNotes: readingSchemas,
  relations: relationsWith(['loose'], {
    describes: 'a document explains a concept, as a model read it',
    ...CONCEPT_RELATIONS,
  }),
  kinds: { concept: { meaning: 'an idea that documents explain', traits: ['prose'] } },
  linkPasses: [conceptPass],
  indexSteps: [{ flag: 'deep', description: 'Have your own model extract concepts from documents', run: extract }],
  toolExtensions: [
    {
      tools: ['build'],
      async extend(context, input, answer) {
        if (input.mode !== 'deep') return {};
        if (input.code_only || input.cluster_only) {
          throw new UsageError('mode deep reads documents; leave out code_only and cluster_only');
        }
        return { concepts: line(await extract(await builtProject(context, answer), context.host)) };
      },
    },
  ],
});
