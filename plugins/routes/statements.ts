/** Reads back the statements that `defineFramework` recorded. */
import type {
  Channel,
  Dialect,
  FindingOptions,
  Found,
  HttpFinding,
  PassContext,
  PassSymbol,
  RecordedStatement,
} from 'spangraph/framework';

export type Stated = Found<RecordedStatement> & { readonly dialect: Dialect };

/** A symbol as the result of a part holds it. A file's number may differ between builds, and its path does not. */
export interface SymbolPlace {
  readonly path: string;
  readonly slot: number;
}

export function readStatements(
  context: PassContext,
  channel: Channel<HttpFinding>,
  paths: readonly string[],
  options?: FindingOptions,
): Stated[] {
  const findings = paths.flatMap((path) => channel.read(context, path, options));
  const dialects = new Map(
    findings.flatMap((one) => (one.kind === 'dialect' ? [[one.dialect.name, one.dialect]] : [])),
  );
  return findings.flatMap((one) =>
    one.kind === 'dialect' ? [] : { ...one, dialect: dialects.get(one.framework) as Dialect },
  );
}

export function placeOf({ file, slot }: { file: { path: string }; slot: number }): SymbolPlace {
  return { path: file.path, slot };
}

export function symbolAt({ linker }: PassContext, { path, slot }: SymbolPlace): PassSymbol {
  return { file: { id: linker.fileId(path) as number }, slot };
}

export function lineKey({ path, line }: { path: string; line: number }): string {
  return `${path}:${line}`;
}
