/** Cypher statements for Neo4j, one on each line. They merge, so running them twice changes nothing. */
import { type ExportContext, joined, type LinkRow, type NodeRow, Rows } from 'spangraph/tool';

/** Cypher expands `\u` escapes before it reads a string, so even an escaped backslash must not stand before a `u`. */
function literal(value: unknown): string {
  if (typeof value === 'number') return String(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  const escaped = String(value)
    .replace(/[\\']/g, '\\$&')
    .replace(/\\(?=u)/g, "\\' + '")
    .replace(/[\p{Cc}\u2028\u2029]/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `'${escaped}'`;
}

/** A label, a type or a property's name, made of nothing that needs quoting. */
function identifier(text: string): string {
  return text.replace(/\W/g, '_').replace(/^(?![A-Za-z])/, 'x');
}

function properties(row: object): string {
  const given = Object.entries(row).filter(([, value]) => value !== undefined);
  return `{${given.map(([name, value]) => `${identifier(name)}: ${literal(value)}`).join(', ')}}`;
}

function nodeStatement({ id, ...rest }: NodeRow): string {
  const kind = identifier(rest.kind).replace(/^./, (first) => first.toUpperCase());
  return `MERGE (n:Symbol ${properties({ id })}) SET n:${kind}, n += ${properties(rest)};\n`;
}

function linkStatement({ source, target, relation, confidence, ...rest }: LinkRow): string {
  const ends = `(a:Symbol ${properties({ id: source })}), (b:Symbol ${properties({ id: target })})`;
  const type = `${identifier(relation).toUpperCase()} ${properties({ confidence })}`;
  return `MATCH ${ends} MERGE (a)-[r:${type}]->(b) SET r += ${properties(rest)};\n`;
}

function* statements(rows: Rows): Generator<string> {
  yield 'CREATE CONSTRAINT symbol_id IF NOT EXISTS FOR (n:Symbol) REQUIRE n.id IS UNIQUE;\n';
  yield* joined(rows.nodes(), nodeStatement);
  yield* joined(rows.links(), linkStatement);
}

export async function cypher(context: ExportContext): Promise<Iterable<string>> {
  return statements(await Rows.of(context));
}
