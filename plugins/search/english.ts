/** What search knows of English, besides stemming. */
import { wordsOf } from 'spangraph/tool';

const STOP_WORDS = new Set(
  `a about an and any are as at be been being but by can could did do does done for from had has have how i if in into
  is it its me my no not of on or our should so such than that the their them then there these they this those to via
  was we were what when where whether which while who why will with would you your`.split(/\s+/),
);

const IRREGULAR: ReadonlyMap<string, string> = new Map(
  `built:build sent:send written:write wrote:write thrown:throw caught:catch chosen:choose found:find made:make
  kept:keep bound:bind hidden:hide shown:show held:hold taken:take given:give broken:break ran:run drawn:draw
  frozen:freeze overridden:override lost:lose paid:pay children:child indices:index matrices:matrix`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

/** What people and programs call the same act. */
const KINDRED: readonly (readonly string[])[] = `add create new insert
  delete remove destroy
  edit update change modify
  copy duplicate clone
  save store
  signup register registration
  signin login
  signout logout`
  .split('\n')
  .map((row) => wordsOf(row).flatMap(({ whole }) => whole ?? []));

export function kindredOf(stem: string): readonly string[] {
  return KINDRED.flatMap((row) => (row.includes(stem) ? row.filter((other) => other !== stem) : []));
}

const PHRASAL_VERBS = /\b(sign|log)(?:s|g?ed|g?ing)?(?: (?:me|us|them|him|her))?[ -](in|out|up)\b/gi;

/** `login` for "logged in", which code writes as one word. */
export function phrasalVerbsIn(text: string): string[] {
  return Array.from(text.matchAll(PHRASAL_VERBS), ([, verb, particle]) => `${verb}${particle}`.toLowerCase());
}

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word.toLowerCase());
}

/** The stem of `build` for "built". */
export function regularStemOf(word: string): string | undefined {
  return wordsOf(IRREGULAR.get(word.toLowerCase()) ?? '')[0]?.whole;
}
