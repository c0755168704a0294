import { hookRefOf, type StoredManifest } from '../../cluster/holdingsOf';
import { CustomResourceDefinition } from '../../cluster/kinds/core/CustomResourceDefinition';
import type { HelmHook } from '../../cluster/kinds/core/helmRecord';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import type { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import type { ClusterObject } from '../../model/ClusterObject';
import { code, listed } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';

export function isDeleteHook({ annotations }: ClusterObject): boolean {
  return /-delete\b/.test(annotations['helm.sh/hook'] ?? '');
}

/** The hooks that an uninstall of the release runs. */
export function deleteHooksOf(
  release: HelmRelease,
  { hooks }: StoredManifest,
): HelmHook[] {
  return release.spec.uninstall?.disableHooks
    ? []
    : hooks.filter(({ events }) =>
        events.some(event => event.endsWith('-delete')),
      );
}

/**
 * Notes the hooks that these events run, and gives those of their objects that exist. Helm deletes a hook's object
 * before it makes it again, and often afterwards too, unless it is a definition.
 */
export function noteHooks(
  draft: Draft,
  release: HelmRelease,
  hooks: HelmHook[],
  events: RegExp,
): ClusterObject[] {
  const cluster = draft.graph.destinationOf(release) ?? draft.graph;
  return hooks.flatMap(hook => {
    const { kind, name, claimNames } = hook;
    const firing = hook.events.filter(event => events.test(event));
    if (firing.length === 0) return [];
    draft.cannotForesee(
      `${kind}/${name}`,
      `Helm runs ${kind} ${code(name)} as a ${listed(firing)} hook of ${named(
        release,
      )}. What it does is not known.`,
    );
    if (kind === CustomResourceDefinition.kind) return [];

    const ref = cluster.refTo(hookRefOf(release, hook));
    const live = draft.lookUp(ref);
    const claims = (
      kind === PersistentVolumeClaim.kind ? [name] : claimNames
    ).flatMap(
      claim => cluster.get(PersistentVolumeClaim, ref.namespace, claim) ?? [],
    );
    draft.effects.expose(claims, 'code');
    if (!live) return [];
    if (!Namespace.is(live) && !PersistentVolume.is(live)) return [live];
    draft.block(
      'destroys-data',
      `${titled(live)} is a hook of ${named(
        release,
      )}, so Helm would delete it with all it holds before making it again.`,
      live,
    );
    return [];
  });
}
