import type { ClusterGraph } from '../cluster/graph/ClusterGraph';
import { inventoryOf, isGitOpsRoot } from '../cluster/graph/inventoryOf';
import { Application } from '../cluster/kinds/argo/Application';
import { Namespace } from '../cluster/kinds/core/Namespace';
import {
  isCustomKind,
  knownKind,
  knownKinds,
  watchedKinds,
} from '../cluster/kinds/knownKinds';
import { PersistentVolumeClaim } from '../cluster/kinds/storage/PersistentVolumeClaim';
import { ReplicationController } from '../cluster/kinds/workloads/ReplicaSet';
import { claimNamesOf } from '../cluster/kinds/workloads/workloadKinds';
import { operatorKinds } from '../cluster/operators/describedKinds';
import { plainReleasesAmong } from '../cluster/plainReleasesIn';
import type { Evaluation } from '../diagnose/evaluate';
import { NOT_READ, ruleErrorGap } from '../diagnose/gapsInSnapshot';
import { unreadRecordsGap } from '../diagnose/plainHelm/unreadRecordsGap';
import type { ClusterObject } from '../model/ClusterObject';
import type { ComponentReport } from '../model/ComponentReport';
import type { GroupKind } from '../model/Ref';
import { Selection } from '../model/Selection';
import { compareText, unique, uniqueBy } from '../model/util/collections';
import { destinationGaps } from './destinationGaps';

type Gap = ComponentReport['notChecked'][number];
type Need = { kind: GroupKind; namespace?: string };

const requiredKinds = knownKinds.filter(({ scan }) => scan === 'required');

function isRequiredIfListed(kind: GroupKind): boolean {
  const scan = knownKind(kind)?.scan;
  return (
    isCustomKind(kind) || scan === 'required' || scan === 'required-if-listed'
  );
}

function needsOfMember(graph: ClusterGraph, member: ClusterObject): Need[] {
  const { namespace } = member;
  return [
    // A broken watch leaves its last copy in the snapshot.
    ...(isCustomKind(member) ? [{ kind: member, namespace }] : []),
    ...(graph.destinationOf(member) === graph ? inventoryOf(graph, member) : [])
      .filter(isRequiredIfListed)
      .map(ref => ({ kind: ref, namespace: ref.namespace })),
    ...member.owners
      .filter(owner => owner.kind === ReplicationController.kind)
      .map(kind => ({ kind, namespace })),
    ...(claimNamesOf(member).length > 0
      ? [{ kind: PersistentVolumeClaim, namespace }]
      : []),
  ];
}

/** What could not be checked, and whether this component needed it. */
export function gapsOf(
  evaluation: Evaluation,
  selection: Selection,
  members: Set<ClusterObject>,
): Gap[] {
  const { graph } = evaluation.context;
  const own = [...members].filter(({ cluster }) => !cluster);
  // A GitOps object's own namespace holds none of the component's workloads.
  const lived = own.flatMap(member =>
    member.namespace && !isGitOpsRoot(member) ? [member.namespace] : [],
  );
  const namespaces: (string | undefined)[] = unique([
    ...(selection.namespaces ?? []),
    ...lived,
  ]);
  if (namespaces.length === 0) namespaces.push(undefined);

  const needs: Need[] = [
    ...namespaces.flatMap(namespace =>
      [...requiredKinds, ...evaluation.selectableKinds].map(kind => ({
        kind,
        namespace,
      })),
    ),
    ...[...members].flatMap(member => needsOfMember(graph, member)),
  ];
  // Without it, the members that only their namespace consents to are missing.
  if (selection.consentedTo) needs.push({ kind: Namespace });
  const argoNamespace =
    selection.argo?.namespace ?? own.find(Application.is)?.namespace;
  if (selection.argo)
    needs.push({ kind: Application, namespace: argoNamespace });

  const isUnread = ({ kind, namespace }: Need) =>
    !graph.wasRead(kind, namespace);
  const toGap =
    (needed: boolean) =>
    ({ kind }: Need): Gap => ({
      kind: kind.kind,
      reason: graph.coverageOf(kind)?.reason ?? NOT_READ,
      needed,
    });
  // Few clusters have every operator, so only a read that failed is a gap.
  const refused = operatorKinds.filter(kind => graph.coverageOf(kind)?.reason);
  const helpful = [...watchedKinds, ...refused].flatMap(kind =>
    (kind.namespaced ? namespaces : [undefined]).map(namespace => ({
      kind,
      namespace,
    })),
  );
  const failedRules = evaluation.ruleErrors.filter(({ ref }) => {
    const object = graph.find(ref);
    return object && members.has(object);
  });

  return uniqueBy(
    [
      ...needs.filter(isUnread).map(toGap(true)),
      ...failedRules.map(error => ({ ...ruleErrorGap(error), needed: true })),
      ...destinationGaps(graph, own).map(gap => ({ ...gap, needed: true })),
      ...helpful.filter(isUnread).map(toGap(false)),
      ...unreadRecordsGap(graph, plainReleasesAmong(graph, new Set(own))).map(
        gap => ({ ...gap, needed: false }),
      ),
    ],
    ({ kind }) => kind,
  ).sort(
    (a, b) =>
      Number(b.needed) - Number(a.needed) || compareText(a.kind, b.kind),
  );
}
