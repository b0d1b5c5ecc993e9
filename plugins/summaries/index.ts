import { definePlugin } from 'spangraph/plugin';
import { type Annotation, builtProject, line, type NoteKind, oneLine, type ToolExtension } from 'spangraph/tool';
import { summarizable } from './backlog.js';
import { summaries, transcripts } from './kinds.js';
import { settings } from './settings.js';
import { enrich, storeSummaries } from './tools.js';

const MAX_SHOWN = 600;

function annotationOf(name: string, kind: NoteKind<string>): Annotation {
  return {
    name,
    isSearchable: true,
    async load(project, graph) {
      const notes = kind.in(project, graph);
      return {
        of: (symbol) => oneLine(notes.of(symbol)?.value, MAX_SHOWN) || undefined,
        searchable: () => notes.all().map(([symbol, { value }]) => [symbol, value]),
      };
    },
  };
}

const transcribeOnBuild: ToolExtension = {
  tools: ['build'],
  async extend(context, input, answer) {
    const project = await builtProject(context, answer);
    if (input.code_only || input.cluster_only || !project.settings.get(settings.transcribeUrl)) return {};
    const { transcribe } = await import('./transcribe.js');
    return { transcripts: line(await transcribe(project, context.host)) };
  },
};

export default definePlugin({
  name: 'summaries',
  apiVersion: 1,
  description: 'One-line summaries by the host agent or your own model, and transcripts of audio and video',
  sharedNotes: (z) => ({ ...summaries.schema(z, z.string()), ...transcripts.schema(z, z.string()) }),
  tools: [enrich, storeSummaries],
  toolExtensions: [transcribeOnBuild],
  annotations: [annotationOf('summary', summaries), annotationOf('transcript', transcripts)],
  derivations: [summarizable],
  settings: Object.values(settings),
  indexSteps: [
    {
      flag: 'transcribe',
      description: 'Transcribe audio and video through --transcribe-url',
      run: async (project, host) => (await import('./transcribe.js')).transcribe(project, host),
    },
    {
      flag: 'summarize',
      description: 'Have your own model write the missing summaries',
      run: async (project, host) => (await import('./summarize.js')).summarize(project, host),
    },
  ],
});
