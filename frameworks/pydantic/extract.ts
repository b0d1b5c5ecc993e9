/** The fields that validators, serializers, copies and dumps name. */
import { type Call, type FileBuilder, FrameworkFile, names, type Word } from 'spangraph/framework';

const DECORATORS = /^(field_validator|field_serializer|validator)$/;
const SELECTS = /^(model_(copy|dump|dump_json)|copy|dict|json)$/;

function fieldsIn({ name, written }: Call): Word[] {
  if (name === 'model_construct') return written.entries.map(({ key }) => key);
  const lists = SELECTS.test(name) ? ['update', 'include', 'exclude'].map((key) => written.at(key)) : [];
  return lists.flatMap((list) => [...list.words, ...list.entries.map(({ key }) => key)]);
}

export function extract(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  for (const call of file.calls) {
    const model = call.decorates && DECORATORS.test(call.name) ? file.ownerOf(call.decorates) : undefined;
    const owner = model ? file.nameOf(model) : call.receiver;
    if (owner) for (const word of model ? call.written.words : fieldsIn(call)) names(source, owner, word);
  }
}
