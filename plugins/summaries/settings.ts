import { defineSetting, parameter } from 'spangraph/plugin';

export const settings = {
  summarizeLimit: defineSetting({
    name: 'summarizeLimit',
    parameter: parameter
      .integer('How many summaries one index --summarize asks for', { min: 1, max: 100_000 })
      .default(1000),
  }),
  transcribeUrl: defineSetting({
    name: 'transcribeUrl',
    parameter: parameter.text('A server that offers /v1/audio/transcriptions; without one, nothing is transcribed'),
  }),
  transcribeModel: defineSetting({
    name: 'transcribeModel',
    parameter: parameter.text(
      'The model that transcribes; gpt-transcribe at OpenAI, and whisper-1 at any other server',
    ),
  }),
  transcribeApiKey: defineSetting({
    name: 'transcribeApiKey',
    parameter: parameter.text('The key for the transcription server'),
    isSecret: true,
  }),
};
