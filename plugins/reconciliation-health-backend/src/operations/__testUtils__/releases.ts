import {
  deployment,
  fluxRoot,
  helmRelease,
  kinds,
  waitFor,
  waitForCondition,
} from 'reconciliation-health-lab';
import { claim, mounting } from '../../__testUtils__/labObjects';

export const releaseIn = (namespace, name = 'web') => ({
  ...kinds.helmRelease,
  namespace,
  name,
});

export function releaseOf(namespace, objects, spec = {}, name = 'web') {
  return helmRelease({ namespace, name }, 'objects', {
    values: { objects },
    ...spec,
  });
}

export const sourcesIn = namespace => fluxRoot(namespace).slice(0, 2);

export const appOnClaim = namespace => [
  claim(namespace, 'data'),
  deployment(namespace, 'web', mounting('data')),
];

export const service = {
  ...kinds.service,
  metadata: { name: 'web' },
  spec: { ports: [{ port: 80 }] },
};

const quota = { apiVersion: 'v1', kind: 'ResourceQuota' };

/** Fails at once any release that has `service`, and is lifted without a change to the release. */
export async function limitServices(lab, namespace, count) {
  const services = String(count);
  await lab.apply({
    ...quota,
    metadata: { namespace, name: 'services' },
    spec: { hard: { services } },
  });
  await waitFor('the quota to hold', async () => {
    const { status } = await lab.get({ ...quota, namespace, name: 'services' });
    return status.hard.services === services && status.used.services;
  });
}

export const untilStalled = (lab, namespace) =>
  waitForCondition(lab, releaseIn(namespace), 'Stalled', 'RetriesExceeded');

/** A release whose install has failed for good, and whose next attempt would work. */
export async function failedInstall(lab, namespace, objects, spec = {}) {
  await limitServices(lab, namespace, 0);
  await lab.apply([
    ...sourcesIn(namespace),
    releaseOf(namespace, [...objects, service], spec),
  ]);
  await untilStalled(lab, namespace);
  await limitServices(lab, namespace, 1);
}

/** The failed upgrade has no claim, and Helm's latest revision, the rollback, has it again. */
export async function rolledBackUpgrade(lab, namespace) {
  await limitServices(lab, namespace, 0);
  await lab.apply([
    ...sourcesIn(namespace),
    releaseOf(namespace, appOnClaim(namespace)),
  ]);
  await waitForCondition(lab, releaseIn(namespace), 'Ready');
  await lab.apply(
    releaseOf(namespace, [deployment(namespace, 'web'), service], {
      upgrade: { remediation: { remediateLastFailure: true } },
    }),
  );
  await untilStalled(lab, namespace);
  await waitForCondition(
    lab,
    releaseIn(namespace),
    'Remediated',
    'RollbackSucceeded',
  );
  await limitServices(lab, namespace, 1);
}

export const claimIn = (namespace, name = 'data') => ({
  ...kinds.claim,
  namespace,
  name,
});

export function asHook(object, events) {
  const annotations = { 'helm.sh/hook': events };
  return { ...object, metadata: { ...object.metadata, annotations } };
}
