import { spawn } from 'node:child_process';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { gitEnvironment, type GitStore } from '../git/GitStore';

/** Answers the two requests of a fetch in Git's HTTP protocol. `route` is what follows the repository's URL. */
export async function serveGit(
  git: GitStore,
  route: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const isGreeting = route === '/info/refs?service=git-upload-pack';
  if (!isGreeting && route !== '/git-upload-pack') {
    response.writeHead(404).end();
    return;
  }
  response.writeHead(200, {
    'content-type': `application/x-git-upload-pack-${
      isGreeting ? 'advertisement' : 'result'
    }`,
  });
  if (isGreeting) response.write('001e# service=git-upload-pack\n0000');
  const child = spawn(
    git.binary,
    [
      // A commit may be asked for by its hash after the branch has moved on.
      ...['-c', 'uploadpack.allowAnySHA1InWant=true'],
      ...['upload-pack', '--stateless-rpc'],
      ...(isGreeting ? ['--advertise-refs'] : []),
      git.dir,
    ],
    { env: gitEnvironment, stdio: ['pipe', 'pipe', 'inherit'] },
  );
  const isZipped = request.headers['content-encoding'] === 'gzip';
  await Promise.all([
    isGreeting ||
      pipeline(
        request,
        isZipped ? createGunzip() : new PassThrough(),
        child.stdin,
      ),
    pipeline(child.stdout, response),
  ]);
}
