import type { Config } from '@backstage/config';
import { invalidConfig } from './invalidConfig';

/** Full refs of groups or users, in lower case. */
export function readGroupRefs(
  config: Config,
  path: string,
  key: string,
): string[] | undefined {
  return config.getOptionalStringArray(key)?.map((ref, index) => {
    if (!/^(group|user):[^\s:/,]+\/[^\s:/,]+$/i.test(ref))
      throw invalidConfig(
        `${path}.${key}[${index}]`,
        'expected a full entity ref, such as group:default/platform',
      );
    return ref.toLocaleLowerCase('en-US');
  });
}
