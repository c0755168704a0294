import { mkdirSync } from 'node:fs';
import { applyManifests } from '../kube/applyManifests';
import { KubeClient } from '../kube/KubeClient';
import type { Connection } from '../kube/types';
import { labPaths } from '../util/paths';
import { provideLabTools } from '../tools/provideLabTools';
import { ControlPlane } from './ControlPlane';
import { loadCrds } from './loadCrds';

export interface LoneApiServer {
  /** The administrator's. */
  connection: Connection;
  client: KubeClient;
  stop(): Promise<void>;
}

/** The lab's etcd, API server and CRDs without any controller, so that objects stay as they were written. */
export async function startApiServerAlone(options: {
  dir: string;
  onCrash(error: Error): void;
  onProgress?(message: string): void;
}): Promise<LoneApiServer> {
  const { dir, onCrash, onProgress } = options;
  mkdirSync(labPaths(dir).logs, { recursive: true });
  const tools = await provideLabTools({ onProgress });
  const controlPlane = new ControlPlane(dir, tools, onCrash);
  try {
    const connection = await controlPlane.startApiServer();
    const client = new KubeClient(connection);
    await Promise.all(loadCrds().map(crd => applyManifests(client, crd)));
    return { connection, client, stop: () => controlPlane.stop() };
  } catch (error) {
    await controlPlane.stop();
    throw error;
  }
}
