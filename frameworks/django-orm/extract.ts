import { type FileBuilder, FrameworkFile, names, x } from 'spangraph/framework';
import { classesOf } from './classes.js';
import { readModel } from './models.js';
import { readOptions } from './options.js';
import { Queries } from './queries.js';
import { Scopes, Source } from './vocabulary.js';

const SETTINGS_MODULE = /DJANGO_SETTINGS_MODULE['"]\]?\s*[,=]\s*['"]([\w.]+)['"]/;
const DEFINES_SETTINGS = /^(INSTALLED_APPS|ROOT_URLCONF)\b[^=\n]*=/m;

function readSettings(file: FrameworkFile): void {
  const { source } = file;
  const declare = (name: string, type = x.scope(file.path)) =>
    source.declare({ scope: Scopes.Settings, name, form: 'variable', type });
  const specifier = SETTINGS_MODULE.exec(source.text)?.[1];
  if (specifier && !source.isTest) declare(Source.Named, x.module(specifier));
  if (DEFINES_SETTINGS.test(source.text)) declare(Source.Shaped);

  const settings = x.member(x.module('django.conf'), 'settings');
  for (const call of file.calls) {
    const isOverride = call.name === 'override_settings' || call.name === 'settings';
    const isRead = /^(get|has)attr$/.test(call.name) && call.argument(0)?.name === 'settings';
    const words = isOverride ? call.written.entries.map(({ key }) => key) : isRead ? call.written.at(1).words : [];
    for (const word of words) names(source, settings, word);
  }
}

export function extract(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  const queries = new Queries(file);
  const classes = new Map(classesOf(file).map((body) => [body.node, body]));
  for (const [node, body] of classes) {
    const outer = node.closest('class_definition');
    readOptions(file, body, outer && classes.get(outer), queries);
    readModel(file, body);
  }
  readSettings(file);
}
