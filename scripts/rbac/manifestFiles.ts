import {
  type AccessNeed,
  operatorKinds,
  readerNeeds,
} from 'reconciliation-health-engine';
import { actorNeeds, anyKindNeeds } from './grants';
import { clusterRules, localRules, type Rule } from './toRules';
import { comment, GENERATED, toYaml } from './toYaml';

const NAME = 'reconciliation-health';
const RBAC = 'rbac.authorization.k8s.io';
const apiVersion = `${RBAC}/v1`;

type Side = 'read' | 'act';
const accounts = { read: 'reader', act: 'actor' };
const labelOf = (side: Side) => ({ [`${NAME}/aggregate-to-${side}`]: 'true' });

function account(side: Side): string[] {
  return [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: NAME } },
    {
      apiVersion: 'v1',
      kind: 'ServiceAccount',
      metadata: { name: accounts[side], namespace: NAME },
    },
  ].map(object => toYaml(object, -1));
}

function role(name: string, rules: Rule[], partOf?: Side): string {
  const metadata = {
    name: `${NAME}-${name}`,
    labels: partOf && labelOf(partOf),
  };
  return toYaml({ apiVersion, kind: 'ClusterRole', metadata, rules }, 3);
}

function aggregate(side: Side): string {
  return (
    comment('To add your own kinds, give a ClusterRole this label.') +
    toYaml(
      {
        apiVersion,
        kind: 'ClusterRole',
        metadata: { name: `${NAME}-${side}` },
        aggregationRule: {
          clusterRoleSelectors: [{ matchLabels: labelOf(side) }],
        },
      },
      -1,
    )
  );
}

/** A binding's role cannot be changed, so these names stay. */
function binding(kind: string, side: Side, roleName: string = side): string {
  const name = `${NAME}-${roleName}`;
  return toYaml(
    {
      apiVersion,
      kind,
      metadata: { name },
      roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name },
      subjects: [
        { kind: 'ServiceAccount', name: accounts[side], namespace: NAME },
      ],
    },
    -1,
  );
}

const file = (heading: string[], ...documents: string[]) =>
  comment(...heading, '', GENERATED) + documents.join('---\n');

const bindingFiles = (side: Side) => ({
  [`rbac/${side}-everywhere.yaml`]: file(
    [`Lets the account of ${side}.yaml ${side} in the whole cluster.`],
    binding('ClusterRoleBinding', side),
  ),
  [`rbac/${side}-namespace.yaml`]: file(
    [
      `Lets the account of ${side}.yaml ${side} in the namespace that this is applied to.`,
    ],
    binding('RoleBinding', side),
  ),
});

const isOfOperator = ({ group, kind }: AccessNeed) =>
  operatorKinds.some(one => one.group === group && one.kind === kind);

export function manifestFiles(): Record<string, string> {
  const { scan, logs, helmRecords } = readerNeeds;
  const builtIn = [...scan.filter(one => !isOfOperator(one)), ...logs];
  return {
    'rbac/read.yaml': file(
      [
        'The account that scans, and its roles. It can read ConfigMaps and logs, and no Secrets.',
        'Add read-everywhere.yaml, or read-namespace.yaml in each namespace.',
      ],
      ...account('read'),
      aggregate('read'),
      role('read-built-in', localRules(builtIn), 'read'),
      comment(
        'The common operators. A cluster without one needs no change here.',
      ) + role('read-operators', localRules(scan.filter(isOfOperator)), 'read'),
      comment(
        'What lies in no namespace, and can still be the cause of trouble in one.',
      ) + role('read-cluster', clusterRules(scan)),
      binding('ClusterRoleBinding', 'read', 'read-cluster'),
    ),
    'rbac/read-helm.yaml': file(
      [
        'Optional. Lets the account of read.yaml see plain Helm releases, wherever that account is bound.',
        '',
        'A scan asks only for the metadata of Secrets labelled owner=helm. RBAC cannot limit a rule to labels or to metadata,',
        "so whoever holds this account's token can read every Secret there in full. If the Kubernetes plugin uses the same",
        'account, so can anyone who may use its proxy.',
        '',
        'To grant it in some namespaces only, remove the label and bind this role in each with a RoleBinding.',
      ],
      role('read-helm', localRules(helmRecords), 'read'),
    ),
    'rbac/act.yaml': file(
      [
        'The account that carries out actions, with the grants of all of them. Never give it to the Kubernetes plugin.',
        'Wherever it is bound, its token can read every Secret, run code as any service account and delete workloads and claims.',
        'The Helm chart can grant less: see docs/cluster-access.md.',
        'Add act-everywhere.yaml, or act-namespace.yaml in each namespace.',
      ],
      ...account('act'),
      aggregate('act'),
      role('act-built-in', localRules(actorNeeds), 'act'),
      comment(
        'What an action in one namespace needs beyond it: to retain volumes, and to see who else claims its objects.',
      ) + role('act-cluster', clusterRules(actorNeeds)),
      binding('ClusterRoleBinding', 'act', 'act-cluster'),
    ),
    'rbac/act-any-kind.yaml': file(
      [
        'Optional. Lets the account of act.yaml change and delete objects of every kind, roles and bindings included.',
        'Wherever that account is bound, it is then as strong as an administrator.',
      ],
      role('act-any-kind', localRules(anyKindNeeds), 'act'),
    ),
    ...bindingFiles('read'),
    ...bindingFiles('act'),
  };
}
