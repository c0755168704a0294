import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Command, LabState } from './protocol';

export async function sendCommand(
  { controlPort, tokens }: LabState,
  command: Command,
  argument: object = {},
): Promise<void> {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const headers = { authorization: `Bearer ${tokens.admin}` };
    request(
      `http://127.0.0.1:${controlPort}/${command}`,
      { method: 'POST', headers, agent: false },
      resolve,
    )
      .on('error', reject)
      .end(JSON.stringify(argument));
  });
  const answer = await text(response);
  if (response.statusCode !== 200)
    throw new Error(`The lab refused "${command}": ${answer}`);
}
