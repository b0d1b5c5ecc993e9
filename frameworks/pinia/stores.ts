import { bindThis, type FileBuilder, FrameworkFile, names, propertyOf, x } from 'spangraph/framework';

export function extractStores(source: FileBuilder): void {
  const file = new FrameworkFile(source);
  for (const call of file.calls) {
    if (call.name === 'defineStore') {
      const options = call.written.at(-1).node;
      for (const group of ['actions', 'getters']) bindThis(file, propertyOf(options, group), x.call(call.expr));
    } else if (/^map(Actions|State|WritableState)$/.test(call.name)) {
      for (const word of call.written.at(1).words) names(source, call.expr, word);
    }
  }
}
