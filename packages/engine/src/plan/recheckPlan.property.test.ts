import fc from 'fast-check';
import { changed, NOW } from '../__testUtils__/objects';
import { clusterOf, teamA } from '../__testUtils__/plans';
import {
  everyRoot,
  shopOf,
  shopShape,
  upsets,
} from '../__testUtils__/randomShop';
import { revisionOf } from '../__testUtils__/revisions';
import { plannableActions } from './actions/actions';
import { makePlan } from './makePlan';
import { recheckPlan } from './recheckPlan';

const entity = {
  ref: 'component:default/shop',
  name: 'shop',
  selection: { id: 'shop' },
};
const train = { kind: 'Job', namespace: 'shop', name: 'train' };
const release = { kind: 'HelmRelease', namespace: 'shop', name: 'shop' };
const web = { kind: 'Deployment', namespace: 'shop', name: 'web' };
const fluxRoot = { kind: 'Kustomization', namespace: 'shop', name: 'shop' };
const retained = { kind: 'PersistentVolume', name: 'pv-old' };

/** Each action's target and roots, and what the upsets must be seen to do to it. */
const cases = {
  'purge-job': {
    target: train,
    roots: ['plain'],
    reaches: [
      'a Job runs again: job-not-terminal',
      'a neighbour mounts it: in-use',
      'relabel: outside-inventory',
    ],
  },
  'rerun-job': {
    target: train,
    roots: ['plain'],
    reaches: [
      'a Job runs again: job-not-terminal',
      "replace with another team's: no-consent",
    ],
  },
  'release-claim': {
    target: {
      kind: 'PersistentVolumeClaim',
      namespace: 'shop',
      name: 'scratch',
    },
    roots: ['plain'],
    reaches: ['a pod runs again: holder-running'],
  },
  'retry-release': {
    target: release,
    roots: ['release'],
    reaches: ['a release recovers: not-applicable', 'suspend: suspended'],
  },
  'uninstall-release': {
    target: release,
    roots: ['release'],
    reaches: [
      'a neighbour mounts it: in-use',
      'suspend: parent-cannot-recreate',
      'suspend: uninstall-skipped',
    ],
  },
  'unlock-release': {
    target: web,
    roots: ['helm'],
    reaches: ['relabel: not-a-member'],
  },
  decommission: {
    roots: [...everyRoot, 'helm'],
    reaches: [
      'Delete=false: spared',
      'prune: disabled: spared',
      'a neighbour mounts it: spared',
      'a neighbour mounts it: in-use',
      'relabel: spared',
      'replace: volume-not-verified',
      'suspend: uninstall-skipped',
    ],
  },
  finalize: {
    roots: everyRoot,
    reaches: [
      'a new Application targets it: spared',
      'a stranger moves in: spared',
      'protect: spared',
      'withdraw consent: spared',
    ],
  },
  restart: {
    target: web,
    roots: ['plain', 'application'],
    reaches: ['relabel: not-a-member'],
  },
  rollback: {
    target: web,
    roots: ['plain', 'release'],
    reaches: ['relabel: not-a-member'],
    prepare: one =>
      one.kind === 'Deployment' && one.metadata.name === 'web'
        ? [one, revisionOf(one, 1, 'app:0'), revisionOf(one, 2, 'app:1')]
        : one,
  },
  reconcile: {
    target: fluxRoot,
    roots: ['kustomization'],
    runs: 90,
    reaches: ['suspend: suspended'],
  },
  resume: {
    target: fluxRoot,
    roots: ['kustomization'],
    runs: 90,
    reaches: ['relabel: not-a-member'],
    prepare: one =>
      one.kind === 'Kustomization'
        ? changed(one, { spec: { suspend: true } })
        : one,
  },
  'delete-pod': {
    target: { kind: 'Pod', namespace: 'shop', name: 'web-pod' },
    roots: ['plain'],
    reaches: ['relabel: not-a-member'],
  },
  'reattach-data': {
    target: retained,
    roots: ['plain'],
    reaches: [
      'a claim takes it: in-use',
      "replace with another team's: namespace-not-yours",
    ],
  },
  'purge-data': {
    target: retained,
    roots: ['plain'],
    reaches: ['a claim takes it: in-use'],
  },
};

function patched(object, operations) {
  const copy = JSON.parse(JSON.stringify(object));
  for (const { op, path, value } of operations.filter(
    one => one.op !== 'test',
  )) {
    const keys = path
      .split('/')
      .slice(1)
      .map(key => key.replaceAll('~1', '/'));
    const last = keys.pop();
    const parent = keys.reduce((node, key) => (node[key] ??= {}), copy);
    if (op === 'remove') delete parent[last];
    else parent[last] = value;
  }
  return changed(copy, {
    metadata: {
      resourceVersion: `${Number(copy.metadata.resourceVersion) + 1}`,
    },
  });
}

/** The cluster once a step that removes nothing is done. */
function after(objects, step) {
  return objects.map(object => {
    if (object.metadata.uid !== step.ref.uid) return object;
    if (step.verb === 'patch') return patched(object, step.patch);
    if (step.until?.type !== 'out-of-git') return object;
    const resources = object.status.resources?.map(resource => ({
      ...resource,
      requiresPruning: true,
    }));
    return changed(object, {
      status: resources ? { resources } : { inventory: { entries: [] } },
    });
  });
}

function isIrreversible(step, { target }): boolean {
  return (
    step.verb === 'delete' ||
    step.destructive ||
    ['unlock', 'roll', 'wake'].includes(step.purpose) ||
    (step.verb === 'patch' &&
      target?.kind === 'HelmRelease' &&
      step.ref.uid === target.uid)
  );
}

/** The request and the cluster at the confirmation. A finalize comes after a decommission. */
function startOf(action, shape) {
  const { target, prepare = one => one } = cases[action];
  const request = {
    action,
    target,
    asker: teamA,
    ...(target !== retained && { entity }),
  };
  const objects = shopOf(shape).flatMap(prepare);
  if (action !== 'finalize') return { request, objects };
  const { plan } = makePlan(
    clusterOf(objects),
    { ...request, action: 'decommission' },
    NOW,
  );
  const left = plan.steps
    .reduce(after, objects)
    .filter(
      ({ metadata }) => !plan.removes.some(({ uid }) => uid === metadata.uid),
    )
    .map(one =>
      one.kind === 'PersistentVolume' && !one.spec.claimRef.uid
        ? changed(one, { status: { phase: 'Available' } })
        : one,
    );
  return { request: { ...request, decommissioned: plan }, objects: left };
}

/** Kubernetes removes what has lost its owner, and a volume on Delete that has lost its claim. */
function settled(objects) {
  const uids = objects.map(({ metadata }) => metadata.uid);
  const left = objects.filter(({ metadata, spec }) => {
    const holder =
      spec?.persistentVolumeReclaimPolicy === 'Delete'
        ? spec.claimRef
        : metadata.ownerReferences?.[0];
    return !holder || uids.includes(holder.uid);
  });
  return left.length < objects.length ? settled(left) : left;
}

function upset(objects, name: string, pick: number, plan) {
  const [befalls, outcome] = upsets[name];
  const candidates = objects.filter(befalls);
  // Half of the time it befalls something that the plan names.
  const written = JSON.stringify(plan);
  const named = candidates.filter(({ metadata }) =>
    written.includes(`"${metadata.uid}"`),
  );
  const pool = pick % 2 && named.length > 0 ? named : candidates;
  const victim = pool[Math.floor(pick / 2) % pool.length];
  const later = objects.flatMap(object =>
    object === victim ? outcome(object) : [object],
  );
  return { victim, objects: settled(later) };
}

const codesOf = ({ blockers }): string[] => blockers.map(({ code }) => code);

/** What a recheck has to say of the upset cluster, going by a fresh plan, with the branches that show it. */
function expectationFor(
  name: string,
  { victim, objects },
  plan,
  fresh,
): { blocks?: boolean; branches: string[] } {
  const subjects = plan.target
    ? [plan.target]
    : plan.component.roots.filter(({ group }) => /fluxcd|argoproj/.test(group));
  const wentWithOwner =
    plan.target?.kind === 'Pod' &&
    !objects.some(({ metadata }) => metadata.uid === plan.target.uid);
  if (
    wentWithOwner ||
    (name === 'vanish' &&
      subjects.some(({ uid }) => uid === victim.metadata.uid))
  )
    return { blocks: false, branches: ['the target has gone'] };
  // What was confirmed to stay stays, even once its user has gone.
  const isAboutSpare = ({ code, ref }) =>
    code === 'not-deleted' &&
    plan.component.spares.some(spare => spare.ref.uid === ref?.uid);
  if (name === 'vanish' && fresh.blockers.some(isAboutSpare))
    return { branches: [] };
  if (fresh.blockers.length > 0)
    return {
      blocks: true,
      branches: codesOf(fresh).map(code => `${name}: ${code}`),
    };
  const isSpared = ({ uid }) =>
    objects.some(({ metadata }) => metadata.uid === uid) &&
    !fresh.removes.some(one => one.uid === uid);
  return plan.removes.some(isSpared)
    ? { blocks: true, branches: [`${name}: spared`] }
    : { branches: [] };
}

/** Tries each upset once, each before another of the steps up to the first irreversible one. Gives the branches reached. */
function checkRechecks(
  action,
  shape,
  firstStep: number,
  pick: number,
): string[] {
  const { request, objects } = startOf(action, shape);
  const { plan } = makePlan(clusterOf(objects), request, NOW);
  fc.pre(plan.steps.length > 0);
  const irreversible = plan.steps.findIndex(step => isIrreversible(step, plan));
  const steps =
    irreversible < 0
      ? plan.steps.filter(step => step.until?.type !== 'bound')
      : plan.steps.slice(0, irreversible + 1);
  const states = steps.map((_, index) =>
    steps.slice(0, index).reduce(after, objects),
  );
  const recheck = (snapshot, nextStep: number) =>
    codesOf(recheckPlan(snapshot, request, { plan, nextStep }, NOW));

  expect(
    states.map((state, index) => recheck(clusterOf(state), index)),
  ).toEqual(states.map(() => []));

  return Object.keys(upsets).flatMap((name, turn) => {
    const index = (firstStep + turn) % steps.length;
    const later = upset(states[index], name, pick + turn, plan);
    if (!later.victim) return [];
    const snapshot = clusterOf(later.objects);
    const { blocks, branches } = expectationFor(
      name,
      later,
      plan,
      makePlan(snapshot, request, NOW).plan,
    );
    if (blocks === undefined) return [];
    const what = `${branches} (${later.victim.kind} ${later.victim.metadata.name}, before step ${index})`;
    expect({ what, blocks: recheck(snapshot, index).length > 0 }).toEqual({
      what,
      blocks,
    });
    return branches;
  });
}

describe.each(plannableActions)('a recheck of %s', action => {
  it('blocks whatever a fresh plan would block or spare, and nothing in an unchanged cluster', () => {
    const { target, roots, reaches, runs = 30 } = cases[action];
    const anyNumber = fc.noBias(fc.nat(999));
    const reached = new Set<string>();
    fc.assert(
      fc.property(shopShape(...roots), anyNumber, anyNumber, (...drawn) => {
        for (const branch of checkRechecks(action, ...drawn))
          reached.add(branch);
      }),
      { seed: 20300305, numRuns: runs * roots.length },
    );
    const wanted = [
      'protect: protected',
      'withdraw consent: no-consent',
      ...(target ? ['the target has gone'] : []),
      ...reaches,
    ];
    expect(wanted.filter(branch => !reached.has(branch))).toEqual([]);
  });
});
