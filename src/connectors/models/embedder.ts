import { z } from "zod";
import { ModelFailure } from "./failure.ts";
import { type Call, type Meter, meterFor } from "./meter.ts";
import type { Endpoint } from "./settings.ts";
import { bearer, fetchWith, PLACEHOLDER_KEY } from "./transport.ts";

export interface Embedder {
  meter: Meter;
  /** One vector for each text, all of one length. */
  embed(texts: string[], call: Call): Promise<Float32Array[]>;
}

const responseSchema = z.object({
  data: z.array(z.object({ index: z.int().default(0), embedding: z.array(z.float32()).min(1).max(16_384) })),
  usage: z.object({ prompt_tokens: z.number().nullish() }).nullish(),
});

async function request({ url, key, model }: Endpoint, input: string[], { deadline }: Call): Promise<unknown> {
  const { OpenAIEmbeddings } = await import("@langchain/openai");
  // `embedDocuments` drops the token count and each vector's index.
  class Client extends OpenAIEmbeddings {
    send(): Promise<unknown> {
      return this.embeddingWithRetry({ model, input, encoding_format: "float" });
    }
  }
  const configuration = { baseURL: url, fetch: fetchWith(bearer(key), deadline) };
  return new Client({ model, apiKey: PLACEHOLDER_KEY, maxRetries: 0, configuration }).send();
}

export function openEmbedder(endpoint: Endpoint): Embedder {
  return {
    meter: meterFor(endpoint, () => import("@langchain/openai")),
    async embed(texts, call) {
      const { data = [], usage } = responseSchema.safeParse(await request(endpoint, texts, call)).data ?? {};
      call.count(usage?.prompt_tokens);
      if (data.length !== texts.length || new Set(data.map(({ embedding }) => embedding.length)).size > 1)
        throw new ModelFailure("its answer was not one vector for each text");
      return data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => Float32Array.from(embedding));
    },
  };
}
