import { notificationService } from '@backstage/plugin-notifications-node';
import { waitFor } from 'reconciliation-health-lab';
import { provide } from '../../__testUtils__/startBackend';
import { ActingLab, PATIENCE_MS } from './ActingLab';

/** A lab whose backend scans, acts and notifies. */
export class ToldLab extends ActingLab {
  readonly notifications = [];

  startBackend({
    notifications = {},
    actions = {},
    features = [],
    ...settings
  } = {}) {
    const send = async ({ recipients, payload }) =>
      this.notifications.push({
        to: recipients.entityRef,
        except: recipients.excludeEntityRef,
        ...payload,
      });
    return super.startBackend({
      scan: true,
      actions: {
        teardown: { attempts: 8, backoff: { seconds: 3 } },
        ...actions,
      },
      features: [provide(notificationService, { send }), ...features],
      settings: {
        ...settings,
        notifications: { settleAfter: { seconds: 4 }, ...notifications },
      },
    });
  }

  untilTold(to, pattern) {
    return waitFor(
      `${to} to be told ${pattern}`,
      () =>
        this.notifications.find(
          one =>
            one.to === to && pattern.test(`${one.title} ${one.description}`),
        ),
      PATIENCE_MS,
    );
  }

  plan(name, action, options?) {
    return this.owner.ask({
      entityRef: `component:default/${name}`,
      action,
      options,
    });
  }

  async run(name, action, options?) {
    return this.endsAs(
      'succeeded',
      this.confirm(await this.plan(name, action, options)),
    );
  }
}
