import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { chart } from '../../__testUtils__/accessChart';
import { kinds } from '../../__testUtils__/memoryCluster/kinds';

interface Rule {
  apiGroups: string[];
  resources: string[];
  verbs: string[];
}

const LAB_GROUP = 'lab.reconciliation-health.dev';
export const customResources = kinds
  .filter(({ group }) => group === LAB_GROUP)
  .map(({ plural }) => plural);

const grants = load(readFileSync(join(chart, 'grants.yaml'), 'utf8')) as Record<
  string,
  {
    rules?: Rule[];
    unlimitedRules?: Rule[];
    clusterRules?: Rule[];
    onExtraKinds?: string[];
  }
>;

/** What the chart grants in the whole cluster for these of its values, with the sample operator's kinds as `extraKinds`. `revoked` is a `verb resource`. */
export function rulesOf(values: string[], revoked = ''): Rule[] {
  const [verb, resource] = revoked.split(' ');
  return values
    .flatMap(value => {
      const {
        rules = [],
        unlimitedRules = [],
        clusterRules = [],
        onExtraKinds = [],
      } = grants[value];
      const extra = {
        apiGroups: [LAB_GROUP],
        resources: customResources,
        verbs: onExtraKinds,
      };
      return [...rules, ...unlimitedRules, ...clusterRules, extra];
    })
    .flatMap(rule => {
      if (!revoked || !rule.resources.includes(resource)) return rule;
      return [
        { ...rule, resources: rule.resources.filter(one => one !== resource) },
        {
          ...rule,
          resources: [resource],
          verbs: rule.verbs.filter(one => one !== verb),
        },
      ];
    });
}

export function allows(rules: Rule[], { verb, group, resource }): boolean {
  const has = (list: string[], one) => list.includes(one) || list.includes('*');
  return rules.some(
    ({ apiGroups, resources, verbs }) =>
      has(apiGroups, group) && has(resources, resource) && has(verbs, verb),
  );
}
