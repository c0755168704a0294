import { code, counted, sentences } from '../model/util/wording';
import { Dependents, Plan, UnknownEffect } from './draft/Plan';

/**
 * What has to be acknowledged for the live ones.
 *
 * @public
 */
export function acknowledgementsOf({
  items,
  hidden,
}: Dependents): UnknownEffect[] {
  const named = items
    .filter(({ isLive }) => isLive)
    .map(({ name, evidence }) => ({
      name: `dependent ${name}`,
      message: sentences(`${code(name)} may break.`, ...evidence),
      isDependent: true,
    }));
  if (!hidden?.live) return named;
  const others = counted(hidden.live, 'dependent');
  return [
    ...named,
    {
      name: `${others} of others`,
      message: `${others} that you may not see may break.`,
      isDependent: true,
    },
  ];
}

/**
 * The plan with these dependents, each live one to be acknowledged by name.
 *
 * @public
 */
export function withDependents<T extends Plan>(
  plan: T,
  dependents: Dependents | undefined,
): T {
  if (!dependents) return plan;
  const effects = acknowledgementsOf(dependents);
  return {
    ...plan,
    dependents,
    unknownEffects: [...plan.unknownEffects, ...effects],
    warnings: [
      ...plan.warnings,
      ...effects.map(({ message }) => ({ code: 'dependants', message })),
    ],
  };
}
