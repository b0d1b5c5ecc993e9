/** Words that a question and its code may use for one thing, and that stemming does not bring together. */
import { append } from 'spangraph/plugin';
import { wordsOf } from 'spangraph/tool';

const IRREGULAR: ReadonlyMap<string, string> = new Map(
  `built:build sent:send written:write wrote:write thrown:throw caught:catch chosen:choose found:find made:make
  kept:keep bound:bind hidden:hide shown:show held:hold taken:take given:give broken:break ran:run drawn:draw
  frozen:freeze overridden:override lost:lose paid:pay children:child indices:index matrices:matrix`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

const SYNONYMS = `
  remove delete drop strip discard pop erase
  create make build construct generate
  load read fetch retrieve
  save write store persist
  find lookup search locate discover resolve
  check validate verify
  convert transform
  parse decode deserialize unmarshal
  encode serialize marshal
  send dispatch emit publish
  run execute invoke
  start begin launch spawn
  stop abort cancel terminate
  close shutdown dispose
  add insert append register
  choose select pick
  merge combine join
  copy clone duplicate
  throw raise
  catch recover rescue
  error exception failure
  configuration settings options
  credentials auth authentication authorization password
  directory folder dir
  argument parameter
  traverse walk visit
  context ctx
  message msg
  database db
  filesystem fs
  command cmd
  package pkg
  source src`;

const synonymsByStem = new Map<string, string[]>();
for (const row of SYNONYMS.trim().split('\n')) {
  const stems = wordsOf(row).map(({ whole }) => whole as string);
  for (const stem of stems) for (const other of stems) if (other !== stem) append(synonymsByStem, stem, other);
}

export function synonymsOf(stem: string): readonly string[] {
  return synonymsByStem.get(stem) ?? [];
}

/** The stem of `build` for "built". */
export function regularStemOf(word: string): string | undefined {
  return wordsOf(IRREGULAR.get(word.toLowerCase()) ?? '')[0]?.whole;
}
