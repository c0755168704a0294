import type { Config } from '@backstage/config';
import { isNamespaceName } from 'reconciliation-health-engine';
import { invalidConfig } from './invalidConfig';

export function readNamespaces(
  config: Config,
  path: string,
  key: string,
): string[] | undefined {
  const names = config.getOptionalStringArray(key);
  if (names && !names.every(isNamespaceName))
    throw invalidConfig(
      `${path}.${key}`,
      'expected namespace names, in lower case',
    );
  return names;
}
