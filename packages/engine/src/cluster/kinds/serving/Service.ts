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

export const Service = defineKind({
  group: '',
  kind: 'Service',
  namespaced: true,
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
});
export type Service = ObjectOf<typeof Service>;
