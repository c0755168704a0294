import { CustomResourceDefinition } from '../../cluster/kinds/core/CustomResourceDefinition';
import type { HelmHook } from '../../cluster/kinds/core/helmRecord';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import type { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { releaseIdentityOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import type { ClusterObject } from '../../model/ClusterObject';
import { code, listed } from '../../model/util/wording';
import type { Draft } from '../Draft';

/** Before it creates a hook's object, Helm deletes the one that is there. */
function guardHookObject(
  draft: Draft,
  release: HelmRelease,
  { kind, name }: Pick<HelmHook, 'kind' | 'name'>,
): void {
  const holdsData = [
    Namespace,
    PersistentVolume,
    CustomResourceDefinition,
  ].find(candidate => candidate.kind === kind);
  const live =
    holdsData && draft.lookUp({ group: holdsData.group, kind, name });
  if (live)
    draft.block(
      'destroys-data',
      `${titled(live)} is a hook of ${named(
        release,
      )}, so Helm would delete it with all it holds before making it again.`,
      live,
    );
}

/** A delete hook is the usual way in which a chart removes the claims that Helm itself would leave. */
export function exposeSurvivingClaims(
  draft: Draft,
  release: HelmRelease,
  doomed: ClusterObject[],
): void {
  const { graph } = draft;
  const reached = [
    ...graph.targetsOf(release, 'manages'),
    ...doomed.flatMap(object => graph.targetsOf(object, 'mounts')),
  ];
  for (const claim of reached.filter(PersistentVolumeClaim.is))
    if (!doomed.includes(claim)) draft.exposedClaims.add(claim);
}

export function noteHooks(
  draft: Draft,
  release: HelmRelease,
  hooks: HelmHook[],
  events: RegExp,
): void {
  for (const { kind, name, events: all, claimNames } of hooks) {
    const firing = all.filter(event => events.test(event));
    if (firing.length === 0) continue;
    draft.cannotForesee(
      `${kind}/${name}`,
      `Helm runs ${kind} ${code(name)} as a ${listed(firing)} hook of ${named(
        release,
      )}. What it does is not known.`,
    );
    draft.requireSurvey(releaseIdentityOf(release).namespace);
    guardHookObject(draft, release, { kind, name });
    for (const claimName of kind === PersistentVolumeClaim.kind
      ? [name]
      : claimNames) {
      const claim = draft.graph.get(
        PersistentVolumeClaim,
        releaseIdentityOf(release).namespace,
        claimName,
      );
      if (claim) draft.exposedClaims.add(claim);
    }
  }
}
