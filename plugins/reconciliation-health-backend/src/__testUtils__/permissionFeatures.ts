import { permissionsServiceFactory } from '@backstage/backend-defaults/permissions';
import {
  coreServices,
  createBackendModule,
  createBackendPlugin,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import permissionPlugin from '@backstage/plugin-permission-backend';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';
import express from 'express';

const resource = { pluginId: 'catalog', resourceType: 'catalog-entity' };
const ALLOW = { result: 'ALLOW' };
const DENY = { result: 'DENY' };
const isShop = {
  result: 'CONDITIONAL',
  ...resource,
  conditions: { resourceType: resource.resourceType, rule: 'IS_SHOP' },
};
/** By user, what is decided on a permission. A test may add a user. */
export const decisions = {
  'user:default/denied': () => DENY,
  'user:default/shop-only': ({ resourceType }) =>
    resourceType ? isShop : DENY,
};

const policy = createBackendModule({
  pluginId: 'permission',
  moduleId: 'test-policy',
  register: env =>
    env.registerInit({
      deps: { policies: policyExtensionPoint },
      async init({ policies }) {
        policies.setPolicy({
          handle: async ({ permission }, user) =>
            decisions[user.credentials.principal.userEntityRef]?.(permission) ??
            ALLOW,
        });
      },
    }),
});

/** The part of the catalog that the permission backend asks to apply conditions. */
const catalogRules = createBackendPlugin({
  pluginId: 'catalog',
  register: env =>
    env.registerInit({
      deps: { httpRouter: coreServices.httpRouter },
      async init({ httpRouter }) {
        const path = '/.well-known/backstage/permissions/apply-conditions';
        httpRouter.use(
          express.Router().post(path, express.json(), (req, res) => {
            const items = req.body.items.map(({ id, resourceRef }) => ({
              id,
              result:
                resourceRef === 'component:default/shop' ? 'ALLOW' : 'DENY',
            }));
            res.json({ items });
          }),
        );
      },
    }),
});

/** A real token names the plugin that passes a user on. Only then does the permission backend give out conditions. */
export const authWithActor = createServiceFactory({
  service: coreServices.auth,
  deps: { plugin: coreServices.pluginMetadata },
  factory({ plugin }) {
    const auth = mockServices.auth({ pluginId: plugin.getId() });
    const tokenFor = auth.getPluginRequestToken.bind(auth);
    const actor = { subject: `plugin:${plugin.getId()}` };
    return Object.assign(auth, {
      getPluginRequestToken: async request =>
        auth.isPrincipal(request.onBehalfOf, 'user')
          ? {
              token: mockCredentials.user.token(
                request.onBehalfOf.principal.userEntityRef,
                { actor },
              ),
            }
          : tokenFor(request),
    });
  },
});

/** The real permission backend. It allows everyone but `denied` everything, and `shop-only` only the entity `shop`. */
export const permissionFeatures = [
  authWithActor,
  permissionsServiceFactory,
  permissionPlugin,
  policy,
  catalogRules,
];
