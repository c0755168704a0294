import type { Health } from '../../../model/Health';
import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { lastEdit, withLastEdit } from '../../fields/lastEdit';
import {
  arrayOf,
  boolean,
  derived,
  number,
  object,
  present,
  scalar,
  string,
  stringMap,
  strings,
} from '../../fields/readers';
import { qualifiedAddressesIn } from '../workloads/serviceAddresses';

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
    scan: 'required',
    specOf: withLastEdit,
    spec: {
      editedAt: lastEdit,
      type: string,
      externalIPs: derived(strings, ({ length }) => length > 0),
      publishNotReadyAddresses: boolean,
      clusterIP: string,
      externalName: derived(string, name =>
        qualifiedAddressesIn('alias', [name]),
      ),
      selector: stringMap,
      ports: arrayOf(
        derived(
          object({
            name: string,
            protocol: string,
            port: number,
            targetPort: scalar,
          }),
          entry => (entry.port ? entry : undefined),
        ),
      ),
    },
    status: { loadBalancer },
  },
  {
    health: (service): Health =>
      awaitsAddress(service) ? 'progressing' : 'healthy',
    hasGrace: true,
  },
);
export type Service = ObjectOf<typeof Service>;
export type ServicePort = NonNullable<Service['spec']['ports']>[number];

export function awaitsAddress({ spec, status }: Service): boolean {
  return (
    spec.type === 'LoadBalancer' &&
    !status.loadBalancer?.assigned &&
    !spec.externalIPs
  );
}
