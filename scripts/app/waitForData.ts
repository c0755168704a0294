import { waitFor } from 'reconciliation-health-lab';
import { GuestClient } from './GuestClient';

const timeoutMs = 180_000;

/** Resolves once the page of each component has something from the cluster to show. */
export async function waitForData(
  url: string,
  components: readonly string[],
): Promise<void> {
  const guest = await waitFor(
    'the backend',
    () => GuestClient.signIn(url),
    timeoutMs,
  );
  for (const component of components) {
    await waitFor(
      `the health of ${component}`,
      async () => {
        const { selection, clusters } = await guest.healthOf(component);
        const error = clusters.find(cluster => cluster.error)?.error;
        if (error) throw new Error(error);
        return (
          selection.state === 'selected' &&
          clusters.some(cluster => cluster.objectCount > 0)
        );
      },
      timeoutMs,
    );
  }
}
