import type { Application } from '../../cluster/kinds/argo/Application';
import { named } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import { formatRef } from '../../model/Ref';
import { sentences } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';

const helmEvents = { PreDelete: 'pre-delete', PostDelete: 'post-delete' };
type DeleteHookType = keyof typeof helmEvents;
const types: DeleteHookType[] = ['PreDelete', 'PostDelete'];

/** The hooks are only in Git. Argo CD's finalizer tells of them, until they have all succeeded. */
export function hasHooksToRun(
  { finalizers }: Application,
  type: DeleteHookType,
): boolean {
  return finalizers.includes(
    `${helmEvents[type]}-finalizer.argocd.argoproj.io`,
  );
}

/** When Argo CD runs this object, if it is a delete hook. It takes Helm's annotation for its own. */
export function deleteHookTypesOf({
  annotations,
}: ClusterObject): DeleteHookType[] {
  const words = ['argocd.argoproj.io/hook', 'helm.sh/hook']
    .flatMap(key => annotations[key]?.split(',') ?? [])
    .map(word => word.trim());
  return types.filter(
    type => words.includes(type) || words.includes(helmEvents[type]),
  );
}

export function noteArgoHooks(draft: Draft, application: Application): void {
  const [before, after] = types.map(type => hasHooksToRun(application, type));
  if (!before && !after) return;
  draft.cannotForesee(
    `${formatRef(application)} hooks`,
    sentences(
      `Argo CD runs the delete hooks that Git holds for ${named(application)}.`,
      before && 'Its PreDelete hooks run before any of its objects goes.',
      after && 'Its PostDelete hooks run once they have all gone.',
      'What they do is not known.',
    ),
  );
}
