/** The navigations and properties that strings name. Lambdas, the usual way, need only the prelude. */
import { type Expr, type FileBuilder, FrameworkFile, names, namesPath, splitWord, x } from 'spangraph/framework';

function related(navigation: Expr): Expr {
  return x.firstKnown([x.element(navigation), navigation]);
}

export function extract(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  for (const { name, receiver, written, decorates } of file.calls) {
    const { word } = written.at(0);
    if (!word) continue;
    if (name === 'Include' && receiver) namesPath(source, x.element(receiver), splitWord(word, '.'), related);
    else if (name === 'InverseProperty' && decorates) names(source, related(file.nameOf(decorates)), word);
    const holder = name === 'ForeignKey' && decorates && file.ownerOf(decorates);
    if (holder) names(source, file.nameOf(holder), word);
  }
}
