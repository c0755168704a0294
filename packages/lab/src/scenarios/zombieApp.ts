import { kinds } from '../kube/kinds';
import { deployPlatformApp, getApplication } from './deployPlatformApp';
import { type Scenario, scenarioTimeoutMs } from './Scenario';

export const zombieApp: Scenario = {
  needs: ['nodes', 'volumes', 'argo', 'platform'],
  async run(lab, namespace) {
    const name = namespace;
    const platformApp = { ...kinds.platformApp, namespace, name };
    await deployPlatformApp(lab, namespace);

    await lab.delete(platformApp);
    const isHalted = async () => {
      const claim = (
        await lab.get({ ...kinds.claim, namespace, name: 'models' })
      )?.metadata;
      const isOnlyHeld =
        claim?.deletionTimestamp &&
        claim.finalizers?.join() === 'kubernetes.io/pvc-protection';
      return (
        isOnlyHeld &&
        (await getApplication(lab, name))?.status?.health?.status ===
          'Progressing' &&
        !(await lab.get(platformApp))
      );
    };
    await lab.waitFor(
      'the cascade to halt at the claim',
      isHalted,
      scenarioTimeoutMs,
    );
  },
};
