/** A client of the `/v1/embeddings` API. */
import type { RunningBackend } from 'spangraph/backend';
import { bearer, endpointOf, JsonEndpoint, KEY_ADVICE } from 'spangraph/backend';
import { UserError } from 'spangraph/plugin';

const NAMES = { url: 'OPENAI_BASE_URL', key: 'OPENAI_API_KEY', model: 'embedModel' };

function vectorsIn({ data }: { data: readonly { index?: number; embedding?: number[] }[] }): number[][] {
  const inOrder = data.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0));
  return inOrder.flatMap(({ embedding }) => (Array.isArray(embedding) ? [embedding] : []));
}

export class EmbeddingsClient implements RunningBackend {
  private readonly service: JsonEndpoint;
  /** Some servers answer a batch with one vector. */
  private takesBatches = true;

  constructor(
    base: string,
    readonly model: string,
    key: string | undefined,
    private readonly signal: AbortSignal,
  ) {
    const url = endpointOf(base, 'v1', 'embeddings', NAMES.url);
    if (!key && url.hostname === 'api.openai.com') {
      throw new UserError(`there is no key; set OPENAI_API_KEY, or OPENAI_BASE_URL for a local server. ${KEY_ADVICE}`);
    }
    this.service = new JsonEndpoint({ url, key, headers: bearer(key), names: NAMES });
  }

  async embed(texts: readonly string[]): Promise<number[][]> {
    if (this.takesBatches && texts.length > 1) {
      const batch = await this.request(texts);
      if (batch.length === texts.length) return batch;
      this.takesBatches = false;
    }
    const vectors: number[][] = [];
    for (const text of texts) vectors.push(...(await this.request([text])));
    return vectors;
  }

  private request(input: readonly string[]): Promise<number[][]> {
    return this.service.post({ model: this.model, input, encoding_format: 'float' }, vectorsIn, this.signal);
  }
}
