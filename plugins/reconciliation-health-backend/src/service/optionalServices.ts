import { createRequire } from 'node:module';
import {
  createServiceFactory,
  createServiceRef,
  type LoggerService,
  type ServiceRef,
} from '@backstage/backend-plugin-api';
import * as alphaApi from '@backstage/backend-plugin-api/alpha';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import type { SignalsService } from '@backstage/plugin-signals-node';
import { PLUGIN_ID } from 'backstage-plugin-reconciliation-health-common';
import { type Instruments, noInstruments } from '../metrics/Instruments';

type Ref<T> = ServiceRef<T, 'plugin', 'singleton'>;

/** The services that a Backstage can lack, because it is older or does not have their packages. */
export interface OfferedServices {
  actionsRegistry?: typeof alphaApi.actionsRegistryServiceRef;
  metrics?: Ref<Instruments>;
  notifications?: Ref<NotificationService>;
  signals?: Ref<SignalsService>;
}

export function offeredByHost(): OfferedServices {
  // Alpha exports come and go with Backstage's releases.
  const alpha: {
    actionsRegistryServiceRef?: OfferedServices['actionsRegistry'];
    metricsServiceRef?: OfferedServices['metrics'];
  } = alphaApi;
  return {
    actionsRegistry: alpha.actionsRegistryServiceRef,
    metrics: alpha.metricsServiceRef,
    notifications: loadIfInstalled<
      typeof import('@backstage/plugin-notifications-node')
    >('@backstage/plugin-notifications-node')?.notificationService,
    signals: loadIfInstalled<typeof import('@backstage/plugin-signals-node')>(
      '@backstage/plugin-signals-node',
    )?.signalsServiceRef,
  };
}

/** Gives a reference for each service. One that is not offered does nothing, and `sayWhatIsOff` names it. */
export function optionalServices(offered: OfferedServices) {
  const notices: string[] = [];
  function off<T extends {}>(name: string, idle: T, notice: string): Ref<T> {
    notices.push(notice);
    return createServiceRef<T>({
      id: `${PLUGIN_ID}.no-${name}`,
      defaultFactory: async service =>
        createServiceFactory({ service, deps: {}, factory: () => idle }),
    });
  }

  return {
    deps: {
      actionsRegistry:
        offered.actionsRegistry ??
        off(
          'actions',
          { register() {} },
          'The MCP actions are off: this Backstage has no actions registry.',
        ),
      metrics:
        offered.metrics ??
        off(
          'metrics',
          noInstruments,
          'Metrics are off: they need the metrics service of Backstage 1.49 or later.',
        ),
      notifications:
        offered.notifications ??
        off<NotificationService>(
          'notifications',
          { async send() {} },
          'Notifications are off: this backend does not have the package @backstage/plugin-notifications-node.',
        ),
      signals:
        offered.signals ??
        off<SignalsService>(
          'signals',
          { async publish() {} },
          'Live updates are off, so pages poll: this backend does not have the package @backstage/plugin-signals-node.',
        ),
    },
    sayWhatIsOff(logger: LoggerService): void {
      for (const notice of notices) logger.info(notice);
    },
  };
}

/** Not `import()`, since a plugin names its services before anything can be awaited. */
function loadIfInstalled<T>(name: string): T | undefined {
  const load = createRequire(__filename);
  try {
    load.resolve(name);
  } catch {
    return undefined;
  }
  return load(name);
}
