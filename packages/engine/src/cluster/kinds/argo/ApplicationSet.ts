import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { boolean, object, string } from '../../fields/readers';

export const ApplicationSet = defineKind({
  group: 'argoproj.io',
  kind: 'ApplicationSet',
  namespaced: true,
  spec: {
    syncPolicy: object({
      preserveResourcesOnDeletion: boolean,
      applicationsSync: string,
    }),
  },
});
export type ApplicationSet = ObjectOf<typeof ApplicationSet>;
