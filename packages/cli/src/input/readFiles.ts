import { createReadStream } from 'node:fs';
import { InputError } from './InputError';

const maxMebibytes = 256;

const problems: Record<string, string | undefined> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a directory',
  EACCES: 'permission denied',
};

/** Reads each path once, and `-` from standard input, within one limit for all of them. */
export async function* readFiles(
  paths: string[],
  stdin: AsyncIterable<Uint8Array>,
): AsyncGenerator<{ name: string; bytes: Buffer }> {
  let total = 0;
  for (const path of new Set(paths)) {
    const name = path === '-' ? 'standard input' : path;
    const chunks: Uint8Array[] = [];
    try {
      for await (const chunk of path === '-' ? stdin : createReadStream(path)) {
        total += chunk.length;
        if (total > maxMebibytes * 2 ** 20) {
          throw new Error(
            `the input is larger than ${maxMebibytes} MiB. Dump fewer namespaces, or use --kubeconfig`,
          );
        }
        chunks.push(chunk);
      }
    } catch (error) {
      const { code = '', message } = error as NodeJS.ErrnoException;
      const problem = problems[code] ?? message;
      throw new InputError(`Cannot read ${name}: ${problem}.`);
    }
    yield { name, bytes: Buffer.concat(chunks) };
  }
}
