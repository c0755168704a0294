import type { Config } from '@backstage/config';

export function invalidConfig(key: string, problem: string): Error {
  return new Error(`Invalid config at '${key}': ${problem}`);
}

/** A misspelt key would silently change which credential is used or who sees what. */
export function refuseUnknownKeys(
  config: Config,
  path: string,
  known: readonly string[],
): void {
  const unknown = config.keys().find(key => !known.includes(key));
  if (unknown) {
    throw invalidConfig(
      `${path}.${unknown}`,
      `unknown key, expected one of ${known.join(', ')}`,
    );
  }
}
