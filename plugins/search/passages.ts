/** Tells the parts of a pasted issue apart: its title says most, and its template and lists of versions say nothing. */

const MAX_LENGTH = 20_000;
/** A single line of more words than this is a pasted text too. */
const MAX_QUESTION_WORDS = 48;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const FENCE = /^\s*(```|~~~)/;
const TEMPLATE = /^\s*(#{1,6} |\*\*[^*]+\*\*:?\s*$|[-*] \[[ xX]\] |<\/?(details|summary)>)/;
const VERSION = /(?<![\w.])v?\d+\.\d+(?:\.\d+)?/g;
/** Such as `numpy  1.26.0` and `- Node.js version: v20`. */
const SETTING = /^\s*(?:[-*] .{1,30}?[:[].{0,60}|[\w .:=@/-]{1,40}?\d+\.\d+[^\s(]*\s*\S*)$/;
const MANY_VERSIONS = 4;
const HOST = /\bhttps?:\/\/[^\s/]*/g;
/** What leads to an installed copy of a file is about the reporter's machine. */
const FOLDERS = /(?<![\w.~-])(?:[A-Z]:|~)?(?:[\\/][\w.@-]+){2,30}(?=(?:[\\/][\w.@-]+){2})/g;

export type Role = 'title' | 'prose' | 'code' | 'boilerplate';

export interface Passage {
  readonly text: string;
  readonly role: Role;
}

/** The start of a text that is too long to read, with a note that says so. */
export function withinLimit(text: string): { kept: string; note: string } {
  const note = `only the first ${MAX_LENGTH} of the query's ${text.length} characters were read`;
  return { kept: text.slice(0, MAX_LENGTH), note: text.length > MAX_LENGTH ? note : '' };
}

export function isLongText(text: string): boolean {
  return text.trim().includes('\n') || text.split(/\s+/, MAX_QUESTION_WORDS + 1).length > MAX_QUESTION_WORDS;
}

function listsVersions(line: string): boolean {
  return SETTING.test(line) || (line.match(VERSION)?.length ?? 0) >= MANY_VERSIONS;
}

/** One passage for each distinct line. A question is one passage of prose. */
export function passagesOf(text: string): Passage[] {
  if (!isLongText(text)) return [{ text, role: 'prose' }];
  const lines = text.replace(COMMENT, '').split(/\r?\n/);
  const passages = new Map<string, Passage>();
  let isFenced = false;
  for (const line of lines.filter((one) => one.trim())) {
    const roleOf = (): Role => {
      if (passages.size === 0 && !isFenced) return 'title';
      if (listsVersions(line) || (!isFenced && TEMPLATE.test(line))) return 'boilerplate';
      return isFenced || /^( {4}|\t|\s*(>>>|\$) )/.test(line) ? 'code' : 'prose';
    };
    if (FENCE.test(line) && !/```.+```/.test(line)) isFenced = !isFenced;
    else if (!passages.has(line))
      passages.set(line, { text: line.replace(HOST, '').replace(FOLDERS, ''), role: roleOf() });
  }
  return [...passages.values()];
}
