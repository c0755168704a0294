import { randomUUID } from 'node:crypto';
import type { KubeClient } from '../kube/KubeClient';
import { kinds } from '../kube/kinds';
import { refOf } from '../kube/refOf';
import type { KubeObject } from '../kube/types';
import { waitFor } from '../util/waitFor';
import { conventionsOf, type GitOpsTool } from './gitOpsTools';

interface Cluster extends Pick<KubeClient, 'get' | 'delete'> {
  apply(object: KubeObject): Promise<unknown>;
}

/** Creates what the tool's stand-in would have, and leaves what is there. */
export async function prepareFor(
  cluster: Cluster,
  tool: GitOpsTool,
): Promise<void> {
  const { namespace, basics } = conventionsOf[tool];
  for (const object of [
    { ...kinds.namespace, metadata: { name: namespace } },
    ...basics,
  ]) {
    if (!(await cluster.get(refOf(object)))) await cluster.apply(object);
  }
}

/** Whether a controller of the tool runs: it does if it gives a new object a status in time. */
export async function controllerAnswers(
  cluster: Cluster,
  tool: GitOpsTool,
  timeoutMs: number,
): Promise<boolean> {
  const { namespace, fetcher, idleSpec } = conventionsOf[tool];
  const name = `lab-probe-${randomUUID()}`;
  const ref = { ...fetcher, namespace, name };
  await cluster.apply({
    ...fetcher,
    metadata: { namespace, name },
    spec: idleSpec,
  });
  const hasStatus = async () => {
    const status = (await cluster.get(ref))?.status;
    return Boolean(status?.conditions ?? status?.sync);
  };
  const answers = await waitFor(tool, hasStatus, timeoutMs).catch(() => false);
  await cluster.delete(ref);
  await waitFor(`${name} to go`, async () => !(await cluster.get(ref)));
  return answers;
}
