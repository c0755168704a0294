import { createServer } from 'node:net';

export async function assertPortFree(port: number): Promise<void> {
  // We only bind the first, but a browser may take "localhost" for the second.
  for (const host of ['127.0.0.1', '::1']) {
    const error = await new Promise<NodeJS.ErrnoException | undefined>(
      resolve => {
        const server = createServer().once('error', resolve);
        server.listen(port, host, () => server.close(() => resolve(undefined)));
      },
    );
    if (error?.code === 'EADDRINUSE') {
      throw new Error(
        `Port ${port} is in use. Stop what listens there, or choose another with --port.`,
      );
    }
    if (error?.code === 'EACCES') {
      throw new Error(
        `Port ${port} needs privileges. Choose another with --port.`,
      );
    }
  }
}
