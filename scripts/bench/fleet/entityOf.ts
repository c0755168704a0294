import { type Component, namesItsNamespace } from './naming';

export function entityOf(component: Component) {
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Component',
    metadata: {
      name: component.name,
      namespace: 'default',
      annotations: {
        'backstage.io/kubernetes-id': component.name,
        ...(namesItsNamespace(component) && {
          'backstage.io/kubernetes-namespace': component.namespace,
        }),
      },
    },
    spec: {
      type: 'service',
      lifecycle: 'production',
      owner: component.place < 10 ? 'team-a' : 'team-b',
    },
  };
}
