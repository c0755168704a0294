import type { KubeClient } from '../../kube/KubeClient';
import { kinds } from '../../kube/kinds';
import { parseDuration } from '../../util/parseDuration';
import { argoNamespace } from './conventions';

export const settingsMaps = ['argocd-cm', 'argocd-cmd-params-cm'];

export type Settings = Awaited<ReturnType<typeof readSettings>>;

/** Argo CD's own keys and defaults. Unlike Argo CD, the stand-in needs no restart for any of them. */
export async function readSettings(client: KubeClient) {
  const [main, params] = await Promise.all(
    settingsMaps.map(async name => {
      const map = await client.get({
        ...kinds.configMap,
        namespace: argoNamespace,
        name,
      });
      return (map?.data ?? {}) as Partial<Record<string, string>>;
    }),
  );
  const backoff = (key: string, fallback: number) =>
    Number(params[`controller.self.heal.backoff.${key}`] ?? fallback);
  return {
    trackingMethod: main['application.resourceTrackingMethod'] || 'annotation',
    labelKey:
      main['application.instanceLabelKey'] || 'app.kubernetes.io/instance',
    installationId: main.installationID,
    refreshMs: parseDuration(main['timeout.reconciliation'] ?? '120s'),
    selfHeal: {
      firstMs: backoff('timeout.seconds', 2) * 1000,
      factor: backoff('factor', 3),
      longestMs: backoff('cap.seconds', 300) * 1000,
    },
    /** Where it is set, it wins over each ApplicationSet's own. */
    setPolicy: params['applicationsetcontroller.policy'],
  };
}
