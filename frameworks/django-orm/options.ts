/** The fields that class attributes name: in `Meta`, and in admins, views, forms, serializers and filter sets. */
import { type Expr, type FrameworkFile, names, type Word, type Written, x } from 'spangraph/framework';
import type { ClassBody } from './classes.js';
import { namesLookup, type Queries } from './queries.js';
import { Op, ROW_PARAMETER, rowOf, Scopes, SUBJECT } from './vocabulary.js';

const ABOUT_A_MODEL = /Serializer|Form|Admin|Inline|Filter|View/;
const FIELD_LISTS = new Set(
  `fields exclude read_only_fields extra_kwargs widgets labels help_texts error_messages field_classes localized_fields
  ordering unique_together index_together get_latest_by order_with_respect_to USERNAME_FIELD EMAIL_FIELD REQUIRED_FIELDS
  fieldsets add_fieldsets list_display list_display_links list_editable list_filter list_select_related search_fields
  readonly_fields raw_id_fields autocomplete_fields filter_horizontal filter_vertical radio_fields prepopulated_fields
  date_hierarchy sortable_by fk_name filterset_fields ordering_fields lookup_field slug_field date_field`.split(/\s+/),
);

function fieldsIn(name: string, value: Written): Word[] {
  if (name.endsWith('fieldsets')) return value.items.flatMap((fieldset) => fieldset.at(1).at('fields').words);
  return [...value.words, ...value.entries.map(({ key }) => key)];
}

/** The models that `@admin.register(Model)` or `admin.site.register(Model, Admin)` gives a class. */
function registeredWith(file: FrameworkFile, { declaration }: ClassBody): Expr[] {
  return file.calls.flatMap((call) => {
    if (call.name !== 'register') return [];
    if (call.decorates) return call.decorates === declaration.symbol ? call.args : [];
    return call.argument(1)?.name === declaration.name ? (call.argument(0) ?? []) : [];
  });
}

/** A row of the model that a class is about. */
function subjectOf(file: FrameworkFile, body: ClassBody): Expr {
  const type = x.declared(body.declaration);
  const filtered = /Filter\b/.test(body.bases) ? [x.custom(Op.Managed, [], body.declaration.name)] : [];
  const told = [x.member(x.member(type, 'Meta'), 'model'), x.member(type, 'model'), x.member(type, 'queryset')];
  const serialized = x.member(x.member(x.member(type, 'serializer_class'), 'Meta'), 'model');
  return x.firstKnown([x.union(registeredWith(file, body)), type, ...told, serialized, ...filtered].map(rowOf));
}

/** `SerializerMethodField` and a filter's `method` name a method of the class; `source` and `field_name` a field. */
function readDeclaredFields(file: FrameworkFile, body: ClassBody, row: Expr): void {
  const self = x.declared(body.declaration);
  for (const { name, call } of body.attributes) {
    if (!call || !/(Field|Filter|Serializer)$/.test(call.name)) continue;
    if (call.name.endsWith('Filter'))
      file.source.declare({ scope: Scopes.Managed, name: call.name, form: 'variable', type: row });
    for (const word of call.written.at('source', 'field_name').words) namesLookup(file, row, word);
    for (const word of call.written.at('method').words) names(file.source, self, word);
    if (call.name !== 'SerializerMethodField') continue;
    const { start } = call;
    names(file.source, self, call.written.at(0, 'method_name').word ?? { text: `get_${name}`, start, end: start });
  }
}

/** The language records no attribute of a parameter without a type, so those of the row are named here. */
function declareSubject({ source }: FrameworkFile, { node, declaration }: ClassBody, row: Expr): void {
  source.declare({ scope: declaration.members, name: SUBJECT, form: 'variable', type: x.inferred(row) });
  for (const method of node.descendants('function_definition')) {
    const parameter = method
      .field('parameters')
      ?.childrenOfType('identifier')
      .find(({ text }) => ROW_PARAMETER.test(text));
    for (const attribute of parameter ? method.descendants('attribute') : []) {
      const [object, name] = attribute.children;
      if (name && object?.text === parameter?.text && attribute.fieldName !== 'function') names(source, row, name);
    }
  }
}

export function readOptions(
  file: FrameworkFile,
  body: ClassBody,
  outer: ClassBody | undefined,
  queries: Queries,
): void {
  const holder = (body.declaration.name === 'Meta' && outer) || body;
  if (!holder.bases) return;
  const row = subjectOf(file, holder);
  if (holder === body && ABOUT_A_MODEL.test(body.bases)) declareSubject(file, body, row);
  const self = x.declared(holder.declaration);
  for (const { name, value, declaration } of body.attributes) {
    if (name === 'indexes' || name === 'constraints') queries.readExpressions([declaration.type], row);
    if (name === 'actions') for (const word of value.words) names(file.source, self, word);
    for (const word of FIELD_LISTS.has(name) ? fieldsIn(name, value) : []) {
      namesLookup(file, row, word);
      // It may also be one that the serializer, the form or the admin declares.
      if (ABOUT_A_MODEL.test(holder.bases)) names(file.source, self, word);
    }
  }
  readDeclaredFields(file, body, row);
}
