import { gzipSync } from 'fflate';
import { dump } from 'js-yaml';
import { ANY_KIND, EXTRA_KINDS } from '../access/ActionAccess';
import { describeAccess } from '../access/needs';
import { isCustomKind } from '../cluster/kinds/knownKinds';
import { formatRef } from '../model/Ref';
import { makePlan } from '../plan/makePlan';
import { valueGranting } from '../plan/notesOnAccess';
import { recheckPlan } from '../plan/recheckPlan';
import { snapshotOf } from './diagnose';
import {
  annotated,
  condition,
  helmRelease,
  labelled,
  NOW,
  secret,
} from './objects';

export const teamA = {
  ownershipRefs: ['user:default/guest', 'group:default/team-a'],
  isAdmin: false,
};
export const consentTo = owners =>
  annotated({ 'reconciliation-health/owners': owners });
export const protect = annotated({ 'reconciliation-health/protect': 'true' });

/** The objects as the whole cluster or, with `unread`, as a cluster in which those kinds could not be listed. */
export function clusterOf(raws, unread?: string[]) {
  const snapshot = snapshotOf(raws.flat(Infinity), unread);
  if (!unread) return { ...snapshot, whole: true };
  const gaps = unread
    .filter(kind => !['PersistentVolume', 'Namespace'].includes(kind))
    .map(kind => ({ kind, reason: 'Forbidden.' }));
  return {
    ...snapshot,
    surveys: new Map(
      snapshot.objects.map(({ namespace = '' }) => [namespace, gaps]),
    ),
  };
}

function requestFor(action, target, rest) {
  return {
    action,
    target: target && {
      kind: target.kind,
      namespace: target.metadata.namespace,
      name: target.metadata.name,
    },
    ...rest,
  };
}

/** What a plan asks for that no value of the chart grants, short of every kind. `extraKinds` is for custom kinds. */
export function ungranted({ plan, access }) {
  return (plan.blockers.length > 0 ? [] : access)
    .filter(one => {
      const value = valueGranting(plan.action, one);
      return (
        value === ANY_KIND || (value === EXTRA_KINDS && !isCustomKind(one))
      );
    })
    .map(one => `${plan.action} needs ${describeAccess(one)}`);
}

/** A plan in short words, with the plan itself in `plan`. */
export function planOf(
  action,
  target,
  raws,
  { unread = undefined, ...rest } = {},
) {
  const request = requestFor(action, target, rest);
  const result = makePlan(clusterOf(raws, unread), request, NOW);
  const { plan } = result;
  expect(ungranted(result)).toEqual([]);
  /** A recheck before the first step with this verb. */
  const verdictAt = (later, verb = 'delete') =>
    recheckPlan(
      clusterOf(later),
      request,
      { plan, nextStep: plan.steps.findIndex(step => step.verb === verb) },
      NOW,
    );
  return {
    ...result,
    blocked: plan.blockers.map(({ code }) => code),
    warned: plan.warnings.map(({ code }) => code),
    steps: plan.steps.map(
      step =>
        `${step.verb === 'wait' ? step.until.type : step.verb} ${formatRef(
          step.ref,
        )}`,
    ),
    removes: plan.removes.map(formatRef).sort(),
    fates: Object.fromEntries(
      plan.volumes.map(({ volume, holder, claim, fate }) => [
        (volume ?? holder ?? claim)?.name,
        fate,
      ]),
    ),
    verdictAt,
    recheck: (later, verb?) =>
      verdictAt(later, verb).blockers.map(({ code }) => code),
  };
}

/** Helm's Secret for one revision of a release. */
export function helmRecord(
  release,
  objects,
  { version = 2, status = 'failed', hooks = [] as object[] } = {},
) {
  const { name, namespace } = release.metadata;
  const manifest = objects
    .map(
      ({ apiVersion, kind, metadata }) =>
        `---\n# Source: chart\n${dump({
          apiVersion,
          kind,
          metadata: { name: metadata.name, annotations: metadata.annotations },
        })}`,
    )
    .join('');
  const packed = gzipSync(
    new TextEncoder().encode(
      JSON.stringify({
        name,
        namespace,
        manifest,
        hooks,
        config: { password: 'hunter2' },
      }),
    ),
  );
  return secret(
    `sh.helm.release.v1.${name}.v${version}`,
    labelled({ owner: 'helm', name, version: `${version}`, status }),
    {
      metadata: { namespace },
      type: 'helm.sh/release.v1',
      data: { release: btoa(btoa(String.fromCharCode(...packed))) },
    },
  );
}

export function deadEndRelease(name, ...changes) {
  return helmRelease(
    name,
    {
      metadata: { finalizers: ['finalizers.fluxcd.io'] },
      spec: { upgrade: { remediation: { retries: 3 } } },
      status: {
        storageNamespace: 'shop',
        lastAttemptedReleaseAction: 'upgrade',
        upgradeFailures: 1,
        history: [{ name, namespace: 'shop', version: 2, status: 'failed' }],
        conditions: [
          condition('Ready', 'False', 'UpgradeFailed'),
          condition('Stalled', 'True', 'MissingRollbackTarget'),
        ],
      },
    },
    ...changes,
  );
}

/** The status of a Kustomization that has applied these objects. */
export function inventoried(...objects) {
  const idOf = ({ apiVersion, kind, metadata }) =>
    [
      metadata.namespace ?? '',
      metadata.name,
      apiVersion.includes('/') ? apiVersion.split('/')[0] : '',
      kind,
    ].join('_');
  return {
    status: {
      inventory: {
        entries: objects.flat().map(object => ({ id: idOf(object) })),
      },
    },
  };
}

/** The status of an Application that has synced these objects. */
export function synced(...objects) {
  const resources = objects
    .flat()
    .map(({ apiVersion, kind, metadata: { namespace, name } }) => ({
      group: apiVersion.includes('/') ? apiVersion.split('/')[0] : undefined,
      kind,
      namespace,
      name,
    }));
  return { status: { resources } };
}
