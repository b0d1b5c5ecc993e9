import { type FileBuilder, FrameworkFile } from 'spangraph/framework';
import { readAssociation, readDefinition } from './models.js';
import { readQuery } from './options.js';

const ASSOCIATION = /^([hH]as(One|Many)|[bB]elongsTo(Many)?)$/;

export function extract(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  for (const call of file.calls) {
    if (call.name === 'define' || call.name === 'init') readDefinition(file, call);
    else if (ASSOCIATION.test(call.name)) readAssociation(file, call);
    else readQuery(file, call);
  }
}
