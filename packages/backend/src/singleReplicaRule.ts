import type { Rule } from 'backstage-plugin-reconciliation-health-node/rules';

/** A house rule: a Deployment labelled as critical needs a second replica. */
export const singleReplicaRule: Rule = {
  id: 'example.single-replica',
  kinds: [{ group: 'apps', kind: 'Deployment' }],
  check(deployment) {
    const { replicas } = deployment.spec as { replicas?: number };
    if (
      deployment.labels['example.com/tier'] !== 'critical' ||
      replicas !== 1
    ) {
      return undefined;
    }
    return {
      code: 'example.single-replica',
      severity: 'warning',
      subject: deployment,
      stops: 'nothing',
      summary: `Critical Deployment \`${deployment.name}\` has one replica.`,
      advice: 'Run at least two, so that it survives the loss of a node.',
    };
  },
};
