import { createBackendPlugin } from '@backstage/backend-plugin-api';
import {
  actionsRegistryServiceRef,
  metricsServiceRef,
} from '@backstage/backend-plugin-api/alpha';
import { mockServices, startTestBackend } from '@backstage/backend-test-utils';
import { notificationService } from '@backstage/plugin-notifications-node';
import { signalsServiceRef } from '@backstage/plugin-signals-node';
import { Meters } from '../metrics/Meters';
import { offeredByHost, optionalServices } from './optionalServices';

function noticesOf(offered) {
  const logger = mockServices.logger.mock();
  optionalServices(offered).sayWhatIsOff(logger);
  return logger.info.mock.calls.flat();
}

it('takes every service from a host that has them all, and says nothing', () => {
  expect(optionalServices(offeredByHost()).deps).toEqual({
    actionsRegistry: actionsRegistryServiceRef,
    metrics: metricsServiceRef,
    notifications: notificationService,
    signals: signalsServiceRef,
  });
  expect(noticesOf(offeredByHost())).toEqual([]);
});

it.each([
  ['actionsRegistry', /^The MCP actions are off/],
  ['metrics', /^Metrics are off.*1\.49/],
  ['notifications', /^Notifications are off.*plugin-notifications-node/],
  ['signals', /^Live updates are off.*plugin-signals-node/],
])('says once that the host has no %s', (name, notice) => {
  expect(noticesOf({ ...offeredByHost(), [name]: undefined })).toEqual([
    expect.stringMatching(notice),
  ]);
});

it('starts a plugin on a host that has none, with services that can be called', async () => {
  const finished = jest.fn();
  const plugin = createBackendPlugin({
    pluginId: 'user',
    register: env =>
      env.registerInit({
        deps: optionalServices({}).deps,
        async init({ actionsRegistry, metrics, notifications, signals }) {
          const meters = new Meters({ metrics });
          meters.noteScan('lab', 5);
          meters.noteOperation('restart', { state: 'succeeded' });
          actionsRegistry.register({});
          await notifications.send({});
          await signals.publish({});
          finished();
        },
      }),
  });
  await startTestBackend({ features: [plugin] });
  expect(finished).toHaveBeenCalledTimes(1);
});
