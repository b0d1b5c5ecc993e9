/** A static embedding model: a text's vector is the weighted sum of its tokens' vectors. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { placesOf } from './layout.js';
import { openSafetensors, type Tensor } from './safetensors.js';

const MAX_TOKENS = 512;
/** As model2vec and sentence-transformers save the table, and as it stands in a BERT model. */
const TABLE_NAMES = ['embeddings', 'embedding.weight', 'embeddings.word_embeddings.weight'];

export class StaticModel {
  readonly model: string;
  private readonly tokenizer: Tokenizer;
  private readonly unknown: number | undefined;
  private readonly table: Tensor;
  /** By token: its weight, and its row if tokens share rows. */
  private readonly weights: Tensor | undefined;
  private readonly rows: Tensor | undefined;

  constructor({ model, folder }: { model: string; folder: string }) {
    this.model = model;
    const read = (name: string) =>
      readFileSync(join(folder, placesOf(name).find((place) => existsSync(join(folder, place))) ?? name));
    try {
      const definition = JSON.parse(read('tokenizer.json').toString());
      this.tokenizer = new Tokenizer(definition, {});
      this.unknown = definition.model.unk_id ?? this.tokenizer.token_to_id(definition.model.unk_token);
      const tensor = openSafetensors(read('model.safetensors'));
      const table = TABLE_NAMES.map(tensor).find((found) => found?.shape.length === 2);
      if (!table) throw new Error('it has no table of token vectors');
      this.table = table;
      this.weights = tensor('weights');
      this.rows = tensor('mapping');
    } catch (error) {
      const reason = error instanceof Error ? error.message : error;
      throw new Error(`cannot read the model in ${folder} (${reason}); replace it with a model2vec model`);
    }
  }

  embed(texts: readonly string[]): Float32Array[] {
    return texts.map((text) => this.vectorOf(text));
  }

  private vectorOf(text: string): Float32Array {
    const { values, shape } = this.table;
    const size = shape[1] as number;
    const vector = new Float32Array(size);
    const { ids } = this.tokenizer.encode(text, { add_special_tokens: false });
    for (const id of ids.filter((one: number) => one !== this.unknown).slice(0, MAX_TOKENS)) {
      const weight = this.weights?.values[id] ?? 1;
      const row = (this.rows?.values[id] ?? id) * size;
      for (let at = 0; at < size; at++) (vector[at] as number) += weight * (values[row + at] ?? 0);
    }
    return vector;
  }
}
