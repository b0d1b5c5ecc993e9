/** Reads back the statements that `defineFramework` recorded. */
import type { Channel, Dialect, Found, HttpFinding, PassContext, RecordedStatement } from 'spangraph/framework';

export type Stated = Found<RecordedStatement> & { readonly dialect: Dialect };

export function readStatements(context: PassContext, channel: Channel<HttpFinding>): Stated[] {
  const findings = channel.read(context);
  const dialects = new Map(
    findings.flatMap((one) => (one.kind === 'dialect' ? [[one.dialect.name, one.dialect]] : [])),
  );
  return findings.flatMap((one) =>
    one.kind === 'dialect' ? [] : { ...one, dialect: dialects.get(one.framework) as Dialect },
  );
}
