import { digest, fieldDigests } from '../../fields/digests';
import {
  arrayOf,
  isRecord,
  object,
  type Read,
  string,
} from '../../fields/readers';
import { podTemplate } from './podSpec';

export const RESTARTED_AT = 'kubectl.kubernetes.io/restartedAt';

function inAnyOrder(items: unknown): unknown {
  return Array.isArray(items) ? items.map(digest).sort() : undefined;
}

const containerFields = arrayOf(value =>
  isRecord(value)
    ? {
        name: string(value.name),
        fields: fieldDigests()({ ...value, env: inAnyOrder(value.env) }),
      }
    : undefined,
);

const readDigests = object({
  annotations: fieldDigests(RESTARTED_AT),
  restartedAt: string,
  pod: fieldDigests('containers', 'initContainers'),
  containers: containerFields,
});

/** A pod template, with a digest of each field, so that no change between two revisions goes untold. */
export const revisionTemplate = (value: unknown) => {
  const template = podTemplate(value);
  if (!template || !isRecord(value)) return undefined;
  const { annotations } = isRecord(value.metadata)
    ? value.metadata
    : { annotations: undefined };
  const spec = isRecord(value.spec) ? value.spec : {};
  return {
    ...template,
    digests: readDigests({
      annotations,
      restartedAt: isRecord(annotations)
        ? annotations[RESTARTED_AT]
        : undefined,
      pod: spec,
      containers: [spec.initContainers, spec.containers].flat(),
    }),
  };
};

export type RevisionTemplate = Partial<Read<typeof revisionTemplate>>;
