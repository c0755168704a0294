import { join } from 'node:path';
import { helmPluginsDir } from './runHelm';
import type { HelmRelease, ReleaseTarget } from './types';

const plugin = 'flux-labels';

/** Has Helm put Flux's labels on what the chart rendered. Helm 3 takes a program, not a plugin, and shows it no hooks. */
export function postRenderArgs(
  { metadata, spec }: HelmRelease,
  { namespace, storageNamespace }: ReleaseTarget,
  isHelm3: boolean,
): string[] {
  const settings = JSON.stringify({
    labels: {
      'helm.toolkit.fluxcd.io/name': metadata.name,
      'helm.toolkit.fluxcd.io/namespace': metadata.namespace,
    },
    skipsHooks: spec.postRenderStrategy === 'nohooks',
    // The Helm command has one namespace for both its storage and the objects.
    namespace: namespace === storageNamespace ? undefined : namespace,
  });
  const [renderer, ...args] = isHelm3
    ? [process.execPath, join(helmPluginsDir, plugin, 'postRender.js')]
    : [plugin];
  return [
    `--post-renderer=${renderer}`,
    ...[...args, settings].map(arg => `--post-renderer-args=${arg}`),
  ];
}
