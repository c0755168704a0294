import { setTimeout as sleep } from 'node:timers/promises';
import { mockCredentials } from '@backstage/backend-test-utils';
import { eventsServiceRef } from '@backstage/plugin-events-node';
import { notificationService } from '@backstage/plugin-notifications-node';
import { waitFor } from 'reconciliation-health-lab';
import { component, ID } from '../../__testUtils__/fixtures';
import { assertAsSpecified, provide } from '../../__testUtils__/startBackend';
import { ActingLab } from '../../operations/__testUtils__/ActingLab';

const SETTLE_SECONDS = 3;

function expectOnly(items, wanted) {
  expect(items).toMatchObject([wanted]);
  return items[0];
}

/** An acting lab that is also scanned. It keeps all that owners and modules are told. */
export class WatchedLab extends ActingLab {
  readonly notifications = [];
  readonly events = [];

  /** `teams` gives each component's owner by its name. */
  async watch(teams, settings = {}) {
    const entities = Object.entries(teams).map(([name, team]) =>
      component(name, { [ID]: name }, `group:default/${team}`),
    );
    await this.startBackend({
      entities,
      scan: true,
      settings: {
        schedule: { frequency: { seconds: 1 } },
        notifications: { settleAfter: { seconds: SETTLE_SECONDS } },
        ...settings,
      },
      // Longer than the settle time, so that a gap between two attempts could pass for a recovery.
      actions: { teardown: { attempts: 3, backoff: { seconds: 6 } } },
      features: [
        provide(notificationService, {
          send: async ({ recipients, payload }) =>
            this.notifications.push({ to: recipients.entityRef, ...payload }),
        }),
        provide(eventsServiceRef, {
          publish: async ({ eventPayload }) => this.events.push(eventPayload),
        }),
      ],
    });
    for (const name of Object.keys(teams))
      await this.backend.healthOnce(name, ({ clusters }) =>
        clusters.some(({ observedAt }) => observedAt),
      );
  }

  async text(path, user = 'admin') {
    const header = mockCredentials.user.header(`user:default/${user}`);
    return (await this.backend.get(path, header)).text();
  }

  async json(path, user?) {
    return JSON.parse(await this.text(path, user));
  }

  /** Open or ended. */
  async incidentsOf(name) {
    const lists = await Promise.all(
      ['open', 'ended'].map(state =>
        this.json(`/incidents?text=${name}&state=${state}`),
      ),
    );
    const ids = new Set(
      lists.flatMap(({ items }) => items.map(({ id }) => id)),
    );
    return Promise.all(
      [...ids].map(async id =>
        assertAsSpecified('Incident', await this.json(`/incidents/${id}`)),
      ),
    );
  }

  /** Waits until the component has had one incident in all, and that is as `wanted`. */
  onlyIncident(name, wanted) {
    return this.eventually(`the incident of ${name}`, async () => {
      const incidents = await this.incidentsOf(name);
      return expectOnly(incidents, wanted);
    });
  }

  /** Of each notification about the incident, the word that its title begins with, or "Opened". */
  toldOf({ id }, team = 'team-a') {
    return this.notifications
      .filter(
        ({ to, metadata }) =>
          metadata?.incidentId === id && to === `group:default/${team}`,
      )
      .map(
        ({ title }) =>
          /^(Resolved|Given up|Spreading|Now critical):/.exec(title)?.[1] ??
          'Opened',
      );
  }

  untilTold(incident, words, team?) {
    return this.eventually(`the owner to hear ${words}`, async () => {
      const told = this.toldOf(incident, team);
      if (told.join() !== words.join()) throw new Error(`They heard ${told}`);
      return true;
    });
  }

  /** Lets enough time pass that a wrong end would have been told. */
  outlastSettling() {
    return sleep(3 * SETTLE_SECONDS * 1000);
  }

  eventually(what, check) {
    return waitFor(what, check, 300_000);
  }
}
