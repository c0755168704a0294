import { createBackendModule } from '@backstage/backend-plugin-api';
import {
  authProvidersExtensionPoint,
  createProxyAuthenticator,
  createProxyAuthProviderFactory,
} from '@backstage/plugin-auth-node';

const USER = 'user:default/approver';

/** Signs anyone in as a second user, as the guest provider does for the first. It is only for this example, on loopback. */
export const approverSignInModule = createBackendModule({
  pluginId: 'auth',
  moduleId: 'approver-sign-in',
  register(env) {
    env.registerInit({
      deps: { providers: authProvidersExtensionPoint },
      async init({ providers }) {
        providers.registerProvider({
          providerId: 'approver',
          factory: createProxyAuthProviderFactory({
            authenticator: createProxyAuthenticator({
              defaultProfileTransform: async () => ({ profile: {} }),
              initialize() {},
              authenticate: async () => ({ result: {} }),
            }),
            signInResolver: (_, context) =>
              context.issueToken({
                claims: { sub: USER, ent: [USER, 'group:default/sre'] },
              }),
          }),
        });
      },
    });
  },
});
