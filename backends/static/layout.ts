/** Where a model keeps a file: as model2vec saves it, or as sentence-transformers does. */
export function placesOf(name: string): string[] {
  return [name, `0_StaticEmbedding/${name}`];
}
