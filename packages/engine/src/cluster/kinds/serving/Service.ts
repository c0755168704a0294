import { defineKind, type ObjectOf } from '../../fields/defineKind';
import {
  arrayOf,
  derived,
  number,
  object,
  present,
  scalar,
  string,
  stringMap,
} from '../../fields/readers';

export const loadBalancer = derived(
  object({ ingress: arrayOf(present) }),
  ({ ingress }) => ({
    assigned: Boolean(ingress?.length),
  }),
);

export const Service = defineKind(
  {
    group: '',
    kind: 'Service',
    namespaced: true,
    scan: 'optional',
    spec: {
      type: string,
      clusterIP: string,
      selector: stringMap,
      ports: arrayOf(
        derived(object({ port: number, targetPort: scalar }), entry =>
          entry.port ? entry : undefined,
        ),
      ),
    },
    status: { loadBalancer },
  },
  {
    health: ({ spec, status }) =>
      spec.type === 'LoadBalancer' && !status.loadBalancer?.assigned
        ? 'progressing'
        : 'healthy',
  },
);
export type Service = ObjectOf<typeof Service>;
