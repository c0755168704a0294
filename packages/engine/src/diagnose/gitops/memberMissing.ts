import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import type { GitOpsRoot } from '../../cluster/graph/inventoryOf';
import { ID_LABEL } from '../../cluster/graph/labelSelector';
import { type Loss, lossOf } from '../../cluster/health/gitops/lossOf';
import { ifUnattended } from '../../cluster/health/gitops/outageOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { driftOf } from '../../cluster/kinds/flux/driftOf';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { located, titled } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import type { ClusterObject } from '../../model/ClusterObject';
import { formatRef, type Ref } from '../../model/Ref';
import { unique } from '../../model/util/collections';
import { listed, sentences } from '../../model/util/wording';
import { conditionFacts, fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import { defineRule } from '../rule/Rule';
import { offerReconcile } from './offerReconcile';

const MAX_SHOWN = 10;

const shared = {
  title: 'A deployed object is missing',
  causes: [
    'Someone deleted the object, or its namespace or CRD.',
    'Another tool pruned it.',
  ],
};
const NOT_COUNTED =
  'Hooks, Jobs, Pods, Secrets and kinds that were not read do not count.';

const entries = {
  'application.member-missing': {
    ...shared,
    meaning: `An object that a sync applied has gone, whatever health Argo CD reports. ${NOT_COUNTED} This is only information if no sync has applied the object yet.`,
    fix: 'Sync the Application, or take the object out of Git.',
  },
  'kustomization.member-missing': {
    ...shared,
    meaning: `The Kustomization is ready, and an object of its inventory has gone. ${NOT_COUNTED}`,
    fix: 'Reconcile it, or wait for its next interval.',
  },
  'helm-release.member-missing': {
    ...shared,
    meaning: `The release is ready, and an object of its inventory has gone. ${NOT_COUNTED} Flux lists an inventory from version 2.8 on.`,
    fix: 'Force an upgrade, or set `driftDetection.mode: enabled`.',
  },
} satisfies Entries;

function wayBack(root: GitOpsRoot): {
  code: keyof typeof entries;
  advice: string;
} {
  if (Kustomization.is(root))
    return {
      code: 'kustomization.member-missing',
      advice:
        'Flux applies it again at its next interval, or at once with `flux reconcile kustomization`. If it goes again, find out what deletes it.',
    };
  if (HelmRelease.is(root))
    return {
      code: 'helm-release.member-missing',
      advice:
        root.spec.driftDetection?.mode === 'enabled'
          ? 'Flux creates it again at its next interval, or at once with `flux reconcile helmrelease`. If it goes again, find out what deletes it.'
          : 'Flux does not bring it back by itself. Force an upgrade with `flux reconcile helmrelease --force`, or set `driftDetection.mode: enabled`.',
    };
  const { selfHeal, enabled } = root.spec.syncPolicy?.automated ?? {};
  return {
    code: 'application.member-missing',
    advice:
      selfHeal && enabled !== false
        ? 'Self-healing can pause for 5 minutes; a manual sync brings it back at once. If it goes again, find out what deletes it.'
        : 'Without self-healing, only a sync brings it back. If it was meant to go, take it out of Git.',
  };
}

/** A claim would come back empty, and Helm leaves a release alone that has not changed. */
function bringsBack(root: GitOpsRoot, { missing }: Loss): boolean {
  return (
    !missing.some(({ kind }) => kind === PersistentVolumeClaim.kind) &&
    (!HelmRelease.is(root) || root.spec.driftDetection?.mode === 'enabled')
  );
}

function describe(root: GitOpsRoot, { missing, unsynced }: Loss): string {
  const names = (refs: Ref[]) => listed(refs.map(located));
  return missing.length > 0
    ? `${titled(root)} has lost ${names(missing)}: ${
        missing.length > 1
          ? 'they were applied, and do'
          : 'it was applied, and does'
      } not exist any more.`
    : `${titled(root)} lists ${names(
        unsynced,
      )}, which no sync has created yet.`;
}

/** An entity may select a root's objects and not the root. Where the root serves several, only a namesake is a clue. */
function bereavedOf(
  root: GitOpsRoot,
  missing: Ref[],
  graph: ClusterGraph,
): ClusterObject[] {
  const members = graph.targetsOf(root, 'manages');
  const ids = unique(members.flatMap(({ labels }) => labels[ID_LABEL] ?? []));
  return members.filter(
    member =>
      (ids.length === 1 && member.labels[ID_LABEL]) ||
      missing.some(
        ({ namespace, name }) =>
          namespace === member.namespace && name === member.name,
      ),
  );
}

export const memberMissing = defineRule({
  id: 'gitops-member-missing',
  kinds: [Application, Kustomization, HelmRelease],
  entries,
  check(root, context) {
    const loss = lossOf(root, context);
    if (!loss || (loss.missing.length > 0 && !loss.isReported))
      return undefined;
    const { code, advice } = wayBack(root);
    const base = { code, subject: root, summary: describe(root, loss) };
    if (!loss.isReported)
      return { ...base, severity: 'info', advice: 'Sync it when it is due.' };
    const drift = HelmRelease.is(root) ? driftOf(root, context.now) : undefined;
    return {
      ...base,
      severity: 'warning',
      showsOn: bereavedOf(root, loss.missing, context.graph),
      missing: loss.missing,
      waitsOn: ifUnattended(root, context),
      evidence: [
        ...loss.missing
          .slice(0, MAX_SHOWN)
          .flatMap(ref => fact('Missing', formatRef(ref))),
        ...conditionFacts(drift?.condition),
      ],
      advice: sentences(
        loss.missing.some(({ kind }) => kind === PersistentVolumeClaim.kind) &&
          'A claim comes back empty, so first look for its Released volume and reserve that for it.',
        advice,
      ),
      actions: offerReconcile(root, bringsBack(root, loss)),
      since: loss.since,
    };
  },
});
