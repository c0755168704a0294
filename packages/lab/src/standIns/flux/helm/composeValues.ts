import type { KubeClient } from '../../../kube/KubeClient';
import type { KubeObject } from '../../../kube/types';
import { deepMerge } from '../../../util/deepMerge';
import { parseYaml } from '../../../util/parseYaml';
import { NotReadyError } from '../NotReadyError';
import type { HelmRelease } from './types';

export async function composeValues(
  client: KubeClient,
  release: HelmRelease,
): Promise<object> {
  const { metadata, spec } = release;
  const { namespace } = metadata;
  const layers: object[] = [];
  for (const {
    kind,
    name,
    valuesKey = 'values.yaml',
    optional,
  } of spec.valuesFrom ?? []) {
    const source = await client.get<
      KubeObject & { data?: Record<string, string> }
    >({ apiVersion: 'v1', kind, namespace, name });
    const content = source?.data?.[valuesKey];
    if (content !== undefined) {
      layers.push(
        parseYaml(
          kind === 'Secret'
            ? Buffer.from(content, 'base64').toString()
            : content,
        ) ?? {},
      );
    } else if (!optional) {
      const reference = `${kind} chart values reference '${namespace}/${name}' with key '${valuesKey}'`;
      throw new NotReadyError(
        'ValuesError',
        `could not resolve ${reference}: not found`,
      );
    }
  }
  return [...layers, spec.values ?? {}].reduce(deepMerge, {});
}
