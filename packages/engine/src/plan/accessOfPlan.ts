import { accessIn, resourceOf } from '../access/needs';
import { Namespace } from '../cluster/kinds/core/Namespace';
import { isKnownKind } from '../cluster/kinds/knownKinds';
import { Job } from '../cluster/kinds/workloads/Job';
import { Pod } from '../cluster/kinds/workloads/Pod';
import type { AccessVerb, PlanAccess } from '../model/Access';
import { type GroupKind, kindKey, type Ref } from '../model/Ref';
import { uniqueBy } from '../model/util/collections';
import { needsOfAction } from './actions/needsOfAction';
import type { Draft } from './draft/Draft';
import type { PlanStep } from './draft/Plan';
import { listsToPoll, refsToPoll } from './judgeWait';

type Place = GroupKind & Partial<Ref>;

function to(verb: AccessVerb, ref: Place, subresource?: string): PlanAccess {
  const { group, kind, namespace, name, cluster } = ref;
  const isNamed = subresource || (verb !== 'list' && verb !== 'create');
  return {
    verb,
    group,
    kind,
    resource: [resourceOf(ref), subresource ?? []].flat().join('/'),
    namespace,
    name: isNamed ? name : undefined,
    cluster,
  };
}

/** An object of an unknown kind is listed by its name where it may not be got. */
const read = (ref: Place) => to(isKnownKind(ref) ? 'get' : 'list', ref);

const beside = ({ namespace, cluster }: Ref, { group, kind }: GroupKind) => ({
  group,
  kind,
  namespace,
  cluster,
});

const savingLogs = (pod: Place): PlanAccess[] => [
  read(pod),
  { ...to('get', pod, 'log'), ifLacking: 'No log is saved.' },
];

/** It follows a Job that it has created. */
const following = (job: Ref) => [read(job), to('list', beside(job, Pod))];

function accessOfCreation(
  step: Extract<PlanStep, { verb: 'create' }>,
): PlanAccess[] {
  const { ref } = step;
  if ('keeps' in step) return [read(ref)];
  const creation = [read(ref), to('create', ref)];
  if ('manifest' in step)
    return [
      read(ref),
      {
        ...to('create', ref),
        ifLacking: 'You have to apply the claim yourself.',
      },
    ];
  if ('restores' in step) {
    const { isOwnCopy, onlyChecks } = step.restores;
    return isOwnCopy && !onlyChecks
      ? [...creation, to('patch', ref)]
      : creation;
  }
  if ('teardown' in step) {
    // Each attempt has a name of its own.
    const job = beside(ref, Job);
    return [
      read(step.teardown.template),
      read(job),
      to('create', job),
      to('delete', job),
      to('list', beside(ref, Pod)),
      ...savingLogs(beside(ref, Pod)),
    ];
  }
  return step.holdsJob
    ? [...creation, ...following(ref), to('patch', ref)]
    : creation;
}

/** With its undo, which for a patch is another patch. */
function accessOfStep(step: PlanStep): PlanAccess[] {
  const { ref } = step;
  if (step.verb === 'create') return accessOfCreation(step);
  if (step.verb === 'wait')
    return [
      ...refsToPoll(step).map(read),
      ...listsToPoll(step).map(({ kind }) => to('list', beside(ref, kind))),
    ];
  if (step.verb === 'delete')
    return [
      step.evicts ? to('create', ref, 'eviction') : to('delete', ref),
      read(ref),
      ...(step.saveCopy ? [to('create', ref)] : []),
      ...(step.saveLogsOf ?? []).flatMap(savingLogs),
    ];
  const { onlyIfGone, forNamespace, revisions } = step;
  const uses = [
    to('patch', ref),
    ...[ref, onlyIfGone, forNamespace, revisions?.to].flatMap(one =>
      one ? read(one) : [],
    ),
  ];
  return step.purpose === 'nudge'
    ? uses.map(one => ({
        ...one,
        ifLacking: 'The operation waits for the next reconcile instead.',
      }))
    : uses;
}

/** The executor checks that a namespace is still the confirmed one before it creates, reserves or deletes a tier in it. */
function checksOfNamespace(step: PlanStep): PlanAccess[] {
  const reservedFor = step.verb === 'patch' ? step.onlyIfGone : undefined;
  const { namespace: name, cluster } = reservedFor ?? step.ref;
  if (!name) return [];
  const check = read({
    group: Namespace.group,
    kind: Namespace.kind,
    name,
    cluster,
  });
  const isVital = reservedFor || step.verb === 'create' || step.phase;
  return [isVital ? check : { ...check, ifLacking: 'No Event is left.' }];
}

/** Where a plan could not get as far as its steps, what every plan of its action needs stands in for them. */
function usualAccess({ request, refused }: Draft): PlanAccess[] {
  const { action, target, entity } = request;
  const namespaces = target?.namespace
    ? [target.namespace]
    : entity?.selection.namespaces;
  if (refused.length === 0) return [];
  return accessIn(needsOfAction(action), namespaces)
    .filter(({ optional, verb }) => !optional && verb !== 'get')
    .map(({ verb, group, kind, resource, namespace }) => ({
      verb,
      group,
      kind,
      resource,
      namespace,
    }));
}

/** A binding goes with its namespace, so its deletion and the reads that prove it have to be allowed in the whole cluster. */
function outlasting({ effects }: Draft): (access: PlanAccess) => PlanAccess {
  const going = effects.goes.filter(Namespace.is);
  return access =>
    going.some(
      ({ name, cluster }) =>
        name === access.namespace && cluster === access.cluster,
    ) &&
    (['get', 'list'].includes(access.verb) ||
      (access.verb === 'delete' && access.resource === resourceOf(Namespace)))
      ? { ...access, namespace: undefined, name: undefined }
      : access;
}

/** A request for one Namespace counts as made in it. */
function asRequested(access: PlanAccess): PlanAccess {
  const { group, kind = '', name } = access;
  return kindKey({ group, kind }) === kindKey(Namespace) && name
    ? { ...access, namespace: name }
    : access;
}

/** What carrying out a draft asks of its credential, and the reads that it was refused. Creating Events is left out: it holds nothing up. */
export function accessOfPlan(draft: Draft): PlanAccess[] {
  const { steps, trial, refused } = draft;
  const all = [
    ...(steps.length > 0
      ? [...steps, ...(trial?.checks ?? [])]
          .flatMap(step => [...accessOfStep(step), ...checksOfNamespace(step)])
          .map(asRequested)
          .map(outlasting(draft))
      : usualAccess(draft)),
    ...refused.map(one => ({ ...one, wasRefused: true })),
  ];
  return uniqueBy(all, one => JSON.stringify(one));
}
