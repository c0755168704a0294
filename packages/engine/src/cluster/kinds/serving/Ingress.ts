import { defineKind } from '../../fields/defineKind';
import { loadBalancer } from './Service';

export const Ingress = defineKind(
  {
    group: 'networking.k8s.io',
    kind: 'Ingress',
    namespaced: true,
    scan: 'optional',
    status: { loadBalancer },
  },
  {
    health: ({ status }) =>
      status.loadBalancer?.assigned ? 'healthy' : 'progressing',
  },
);
