import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { timestamp } from '../../util/timestamp';
import { keyOf } from '../runtime/Informer';
import type { StandInContext } from '../runtime/StandInContext';
import type { Kubelet } from './Kubelet';

/** Serves the kubelet's log endpoint, to which the API server forwards `pods/log`. Gives the port. */
export async function serveLogs(
  { paths }: StandInContext,
  kubelet: Kubelet,
): Promise<number> {
  const tls = {
    cert: readFileSync(paths.certificate),
    key: readFileSync(paths.certificateKey),
  };
  const server = createServer(tls, (request, response) => {
    const [path, search] = (request.url ?? '').split('?');
    const query = new URLSearchParams(search);
    const [, endpoint, namespace, name, container] = path.split('/');
    const run = kubelet.runs
      .get(keyOf({ namespace, name }))
      ?.container(container);
    if (endpoint !== 'containerLogs' || !run) {
      response.writeHead(404).end(`pod "${name}" does not exist`);
      return;
    }

    const wantsPrevious = query.get('previous') === 'true';
    // While a container waits to restart, its latest attempt is also its previous one.
    const attempt = wantsPrevious && !run.waiting ? run.previous : run.current;
    if (!attempt) {
      const subject = `container "${container}" in pod "${name}"`;
      const reason = run.waiting?.reason ?? 'ContainerCreating';
      response
        .writeHead(400, { 'content-type': 'text/plain' })
        .end(
          wantsPrevious
            ? `previous terminated ${subject} not found`
            : `${subject} is waiting to start: ${reason}`,
        );
      return;
    }

    const prefix =
      query.get('timestamps') === 'true'
        ? `${timestamp(attempt.startedAt)} `
        : '';
    const lines = attempt.log.slice(
      Math.max(
        attempt.log.length - Number(query.get('tailLines') ?? Infinity),
        0,
      ),
    );
    const body = Buffer.from(lines.map(line => `${prefix}${line}\n`).join(''));
    response
      .writeHead(200, { 'content-type': 'text/plain' })
      .end(body.subarray(0, Number(query.get('limitBytes') ?? body.length)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}
