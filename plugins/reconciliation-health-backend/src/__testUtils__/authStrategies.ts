import { createBackendModule } from '@backstage/backend-plugin-api';
import { kubernetesAuthStrategyExtensionPoint } from '@backstage/plugin-kubernetes-node';

/** A module that gives the Kubernetes plugin one auth provider for each credential. They replace its own. */
export function authStrategies(credentials) {
  return createBackendModule({
    pluginId: 'kubernetes',
    moduleId: 'auth-strategies',
    register(env) {
      env.registerInit({
        deps: { strategies: kubernetesAuthStrategyExtensionPoint },
        async init({ strategies }) {
          for (const [name, credential] of Object.entries(credentials))
            strategies.addAuthStrategy(name, {
              getCredential: async () => credential,
              validateCluster: () => [],
              presentAuthMetadata: () => ({}),
            });
        },
      });
    },
  });
}
