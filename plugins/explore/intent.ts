/** What the form of a question asks for, apart from its subject. */

/** As in "who calls", "which endpoints" and "all uses": the question looks up from its subject rather than down. */
const ASKS_FOR_ORIGINS =
  /\b(who|which|what|all|every)( [\w-]+){0,2} (calls?|callers?|uses?|triggers?|endpoints?|routes?|jobs?|entry points?)\b/i;
/** In "which routes or jobs can end up sending mail", only the words after this say what the subject is. */
const KINDS_OF_ORIGIN = /^\s*(who|which|what)\b[^.?]{0,100}?\b(ends? up|can|could|may)\b( end up\b)?(?=.*\w)/i;
/** In "which routes for invoices can…", the first words are part of the subject after all. */
const NARROWS = /\b(of|for|in|on|to|with|about|when|that|the|an?)\b/i;
/** As in "to the database" and "where it gets stored": the flow that is asked for ends in a write. */
const ASKS_FOR_WRITE = /\b(database|db|rows?|sql|insert(s|ed)?|stored|storage|persist(s|ed)?|saved)\b/i;
const ASKS_FOR_SETTING =
  /\b(the|an?|this|that)( [\w'/-]+){0,5} (setting|option|switch|toggle|flag|preference)\b|\bturn(s|ed|ing)?( \w+)? (off|on)\b/i;
/** Code names a switch by these words, whichever way the question puts it. */
const SWITCH_WORDS = 'enable disable allow';

export interface Intent {
  /** The words to search for. */
  readonly subject: string;
  /** It asks what leads to its subject. */
  readonly looksUp: boolean;
  /** It asks how something comes to be stored. */
  readonly seeksWrite: boolean;
  /** It describes a setting, and asks where that is tested. */
  readonly seeksSetting: boolean;
}

export function intentOf(query: string): Intent {
  if (query.trim().includes('\n')) return { subject: query, looksUp: false, seeksWrite: false, seeksSetting: false };
  const kinds = KINDS_OF_ORIGIN.exec(query)?.[0];
  const looksUp = ASKS_FOR_ORIGINS.test(query) || Boolean(kinds?.endsWith(' up'));
  const seeksSetting = !looksUp && ASKS_FOR_SETTING.test(query);
  const subject = looksUp && kinds && !NARROWS.test(kinds) ? query.slice(kinds.length) : query;
  return {
    subject: seeksSetting ? `${subject} ${SWITCH_WORDS}` : subject,
    looksUp,
    seeksWrite: !looksUp && ASKS_FOR_WRITE.test(query),
    seeksSetting,
  };
}
