import { defineCommand, definePlugin, parameter } from 'spangraph/plugin';

export const NOTES_PARAMETERS = {
  action: parameter.list('export [FILE] or import FILE; with neither, says where the notes are'),
  replaced: parameter.flag('Export the values that a merge replaced, rather than the current notes'),
};

const notes = defineCommand({
  name: 'notes',
  description: 'Exports summaries, labels and sources as a text file to commit, or imports one',
  input: NOTES_PARAMETERS,
  run: async (context, input) => (await import('./command.js')).runNotes(context, input),
});

export default definePlugin({
  name: 'notes',
  apiVersion: 1,
  description: 'Shares notes with a team',
  commands: [notes],
});
