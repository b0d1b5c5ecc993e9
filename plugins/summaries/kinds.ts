import { NoteKind } from 'spangraph/tool';

export const MAX_SUMMARY = 200;

export const summaries = new NoteKind<string>('summaries', 'summary ');
export const transcripts = new NoteKind<string>('summaries', 'transcript ');
