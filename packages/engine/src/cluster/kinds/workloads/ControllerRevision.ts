import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { isRecord, number } from '../../fields/readers';
import { revisionTemplate } from './revisionTemplate';

/** A template that a StatefulSet or a DaemonSet has had. */
export const ControllerRevision = defineKind(
  {
    group: 'apps',
    kind: 'ControllerRevision',
    namespaced: true,
    scan: 'optional',

    isBookkeeping: true,
    specOf: ({ revision, data }) => ({
      revision,
      template: isRecord(data) && isRecord(data.spec) && data.spec.template,
    }),
    spec: { revision: number, template: revisionTemplate },
  },
  { health: 'stateless' },
);

export type ControllerRevision = ObjectOf<typeof ControllerRevision>;
