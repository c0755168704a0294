import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { arrayOf, object, string } from '../../fields/readers';

function defineBinding(kind: string, namespaced: boolean) {
  return defineKind(
    {
      group: 'rbac.authorization.k8s.io',
      kind,
      namespaced,
      scan: 'never',
      specOf: ({ subjects, roleRef }) => ({ subjects, roleRef }),
      spec: {
        subjects: arrayOf(
          object({ kind: string, name: string, namespace: string }),
        ),
        roleRef: object({ kind: string, name: string }),
      },
    },
    { health: 'stateless' },
  );
}

export const RoleBinding = defineBinding('RoleBinding', true);
export const ClusterRoleBinding = defineBinding('ClusterRoleBinding', false);
export type RoleBinding = ObjectOf<typeof RoleBinding>;

/** Whether it names this service account, or all those of its namespace. */
export function bindsAccount(
  binding: RoleBinding,
  { namespace, name }: { namespace?: string; name: string },
): boolean {
  const names: Record<string, string | undefined> = {
    ServiceAccount: name,
    User: `system:serviceaccount:${namespace}:${name}`,
    Group: `system:serviceaccounts:${namespace}`,
  };
  return (binding.spec.subjects ?? []).some(
    subject =>
      subject.name !== undefined &&
      subject.name === names[subject.kind ?? ''] &&
      (subject.kind !== 'ServiceAccount' ||
        (subject.namespace ?? binding.namespace) === namespace),
  );
}
