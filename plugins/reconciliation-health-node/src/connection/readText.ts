import { ClusterRequestError } from './ClusterRequestError';

const maxMebibytes = 256;

export async function readText(
  body: AsyncIterable<Uint8Array>,
): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxMebibytes * 2 ** 20) {
      throw new ClusterRequestError(
        `The answer is larger than ${maxMebibytes} MiB.`,
      );
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size).toString('utf8');
}
