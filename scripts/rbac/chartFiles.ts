import { needsByValue, verbsOnExtraKinds } from './grants';
import { clusterRules, localRules } from './toRules';
import { comment, GENERATED, toYaml } from './toYaml';
import { valuesSchema } from './valuesSchema';

const CHART = 'charts/reconciliation-health';

/** `actor.actions.restart` gives `actor-restart`, and `reader.helmRecords` gives `reader-helm-records`. */
function roleNameOf(value: string): string {
  return value
    .replace(/\.(actions|enabled)\b/, '')
    .replace(/\.|(?=[A-Z])/g, '-')
    .toLowerCase();
}

export function chartFiles(): Record<string, string> {
  const grants = [...needsByValue].map(([value, needs]) => [
    value,
    {
      name: roleNameOf(value),
      rules: localRules(needs.filter(({ scope }) => scope !== 'unlimited')),
      unlimitedRules: localRules(
        needs.filter(({ scope }) => scope === 'unlimited'),
      ),
      clusterRules: clusterRules(needs),
      onExtraKinds: verbsOnExtraKinds.get(value) ?? [],
    },
  ]);
  return {
    [`${CHART}/grants.yaml`]:
      comment(
        GENERATED,
        'For each value: the rules that are bound where it applies, those that are added if that is the whole cluster,',
        'those that are always bound cluster-wide, and its verbs on the extraKinds.',
      ) + toYaml(Object.fromEntries(grants), 3),
    [`${CHART}/values.schema.json`]: `${JSON.stringify(
      valuesSchema(),
      undefined,
      2,
    )}\n`,
  };
}
