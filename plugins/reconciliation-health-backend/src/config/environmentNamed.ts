import { InputError } from '@backstage/errors';
import { Environment } from './Environment';

export function environmentNamed(
  environments: readonly Environment[],
  name: string,
): Environment {
  const environment = environments.find(one => one.name === name);
  if (environment) return environment;
  throw new InputError(
    `There is no environment \`${name}\`. ${
      environments.length > 0
        ? `There are ${environments.map(one => `\`${one.name}\``).join(', ')}.`
        : 'None is configured under `reconciliationHealth.environments`.'
    }`,
  );
}
