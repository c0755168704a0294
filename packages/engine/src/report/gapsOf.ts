import type { ClusterGraph } from '../cluster/graph/ClusterGraph';
import { inventoryOf, isGitOpsRoot } from '../cluster/graph/inventoryOf';
import { Application } from '../cluster/kinds/argo/Application';
import { Namespace } from '../cluster/kinds/core/Namespace';
import {
  isCustomKind,
  isRequiredIfListed,
  knownKinds,
  watchedKinds,
} from '../cluster/kinds/knownKinds';
import { PersistentVolumeClaim } from '../cluster/kinds/storage/PersistentVolumeClaim';
import { ReplicationController } from '../cluster/kinds/workloads/ReplicaSet';
import { claimNamesOf } from '../cluster/kinds/workloads/workloadKinds';
import { operatorKinds } from '../cluster/operators/describedKinds';
import { EvaluationView } from '../diagnose/EvaluationView';
import { NOT_READ, ruleErrorGap } from '../diagnose/gapsInSnapshot';
import { unreadRecordsGap } from '../diagnose/plainHelm/unreadRecordsGap';
import type { ClusterObject } from '../model/ClusterObject';
import type { ComponentReport } from '../model/ComponentReport';
import type { GroupKind } from '../model/Ref';
import { kindKey } from '../model/Ref';
import { Selection } from '../model/Selection';
import { compareText, unique, uniqueBy } from '../model/util/collections';
import { oncePerName } from '../model/util/oncePer';
import { destinationGaps } from './destinationGaps';

type Gap = ComponentReport['notChecked'][number];
type Need = { kind: GroupKind; namespace?: string };

const requiredKinds = knownKinds.filter(({ scan }) => scan === 'required');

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

function gapsAmong(
  graph: ClusterGraph,
  needs: readonly Need[],
  needed: boolean,
): Gap[] {
  return needs
    .filter(({ kind, namespace }) => !graph.wasRead(kind, namespace))
    .map(({ kind }) => ({
      kind: kind.kind,
      reason: graph.coverageOf(kind)?.reason ?? NOT_READ,
      needed,
    }));
}

/** The gaps that all components of a namespace have. */
const unreadIn = oncePerName(
  (
    _: ClusterGraph,
    namespace: string | undefined,
    selectable: readonly GroupKind[],
  ) => [namespace, ...selectable.map(kindKey)].join(),
  (graph, namespace, selectable) => {
    // Few clusters have every operator, so only a read that failed is a gap.
    const refused = operatorKinds.filter(
      kind => graph.coverageOf(kind)?.reason,
    );
    return {
      needed: gapsAmong(
        graph,
        [...requiredKinds, ...selectable].map(kind => ({ kind, namespace })),
        true,
      ),
      helpful: gapsAmong(
        graph,
        [...watchedKinds, ...refused].map(kind => ({
          kind,
          namespace: kind.namespaced ? namespace : undefined,
        })),
        false,
      ),
    };
  },
);

/** What could not be checked, and whether this component needed it. */
export function gapsOf(
  evaluation: EvaluationView,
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

  const needs = [...members].flatMap(member => needsOfMember(graph, member));
  // Without it, the members that only their namespace consents to are missing.
  if (selection.consentedTo) needs.push({ kind: Namespace });
  const argoNamespace =
    selection.argo?.namespace ?? own.find(Application.is)?.namespace;
  if (selection.argo)
    needs.push({ kind: Application, namespace: argoNamespace });

  const general = namespaces.map(namespace =>
    unreadIn(graph, namespace, evaluation.selectableKinds),
  );
  const failedRules = [...members]
    .sort((a, b) => graph.compare(a, b))
    .flatMap(({ key }) => evaluation.errorsOn(key));
  return uniqueBy(
    [
      ...general.flatMap(({ needed }) => needed),
      ...gapsAmong(graph, needs, true),
      ...failedRules.map(error => ({ ...ruleErrorGap(error), needed: true })),
      ...destinationGaps(graph, own).map(gap => ({ ...gap, needed: true })),
      ...general.flatMap(({ helpful }) => helpful),
      ...unreadRecordsGap(graph, own).map(gap => ({ ...gap, needed: false })),
    ],
    ({ kind }) => kind,
  ).sort(
    (a, b) =>
      Number(b.needed) - Number(a.needed) || compareText(a.kind, b.kind),
  );
}
