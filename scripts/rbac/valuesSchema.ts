import { plannableActions } from 'reconciliation-health-engine';
import { GENERATED } from './toYaml';

const ref = (name: string) => ({ $ref: `#/definitions/${name}` });
const listOf = (items: object) => ({ type: 'array', items, uniqueItems: true });
const text = (pattern: string) => ({ type: 'string', pattern });
const flag = { type: 'boolean' };
const only = (properties: object, required: string[] = []) => ({
  type: 'object',
  additionalProperties: false,
  properties,
  required,
});

const LABEL = '[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?';

const definitions = {
  namespace: text(`^${LABEL}$`),
  // An empty list could be read as nowhere or as everywhere.
  grant: {
    ...listOf(ref('namespace')),
    type: ['boolean', 'array'],
    minItems: 1,
  },
  extraKinds: listOf({
    ...only(
      {
        group: text(`^(${LABEL}(\\.${LABEL})*)?$`),
        resources: { ...listOf(text(`^(\\*|${LABEL})$`)), minItems: 1 },
        clusterWide: flag,
      },
      ['group', 'resources'],
    ),
    // A wildcard there would reach Secrets, pods/exec and nodes/proxy, or the roles themselves.
    if: { properties: { group: { enum: ['', 'rbac.authorization.k8s.io'] } } },
    then: { properties: { resources: { items: text(`^${LABEL}$`) } } },
  }),
  subject: {
    ...only(
      {
        kind: { enum: ['ServiceAccount', 'User', 'Group'] },
        name: { type: 'string', minLength: 1 },
        namespace: ref('namespace'),
      },
      ['kind', 'name'],
    ),
    if: { properties: { kind: { const: 'ServiceAccount' } } },
    then: { required: ['namespace'] },
  },
};

export function valuesSchema(): object {
  const account = {
    namespaces: listOf(ref('namespace')),
    extraKinds: ref('extraKinds'),
  };
  // Helm drops a key that is set to null, which must not widen a grant to the whole cluster.
  const required = ['namespaces'];
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    $comment: GENERATED,
    ...only(
      {
        // Helm adds it to a chart that is another's dependency.
        global: { type: 'object' },
        reader: only(
          {
            enabled: flag,
            ...account,
            helmRecords: ref('grant'),
            logs: ref('grant'),
            extraSubjects: listOf(ref('subject')),
          },
          required,
        ),
        actor: only(
          {
            ...account,
            actions: only(
              Object.fromEntries(
                plannableActions.map(action => [action, ref('grant')]),
              ),
            ),
            retainVolumes: flag,
            pauseForRollback: ref('grant'),
            anyKind: ref('grant'),
          },
          required,
        ),
      },
      ['reader', 'actor'],
    ),
    definitions,
  };
}
