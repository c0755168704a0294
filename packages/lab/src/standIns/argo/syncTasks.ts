import { refOf } from '../../kube/refOf';
import type { KubeObject } from '../../kube/types';
import { isDefinition } from '../runtime/placeObject';
import { compare, toDesired } from './compare';
import { idOf, waveOf } from './conventions';
import { isHook, isHookOf } from './hooks';
import type { Pass, SyncPhase } from './types';

/** One thing for a sync to do: apply an object, prune it (it has no `desired`), or run a hook. */
export interface SyncTask {
  object: KubeObject;
  desired?: KubeObject;
  live?: KubeObject;
  phase: SyncPhase;
  wave: number;
  isHook: boolean;
}

const phases: SyncPhase[] = ['PreSync', 'Sync', 'PostSync', 'SyncFail'];

/** In the order in which they run. */
export async function syncTasks(
  pass: Pass,
  inGit: KubeObject[],
): Promise<SyncTask[]> {
  const only = pass.app.operation?.sync?.resources;
  const isSelected = (object: KubeObject) => {
    const { group, kind, name } = idOf(object);
    return (only ?? [{ group, kind, name }]).some(
      one =>
        (one.group || undefined) === group &&
        one.kind === kind &&
        one.name === name,
    );
  };
  const tasks: SyncTask[] = (await compare(pass, inGit))
    .filter(({ object, isBystander }) => !isBystander && isSelected(object))
    .map(member => ({
      ...member,
      phase: 'Sync',
      wave: waveOf(member.desired ?? member.object),
      isHook: false,
    }));
  for (const hook of only ? [] : await toDesired(pass, inGit.filter(isHook))) {
    const live = await pass.destination.client.get(refOf(hook));
    for (const phase of phases.filter(one => isHookOf(hook, one))) {
      const wave = waveOf(hook);
      tasks.push({
        object: hook,
        desired: hook,
        live,
        phase,
        wave,
        isHook: true,
      });
    }
  }
  return tasks.sort(
    (a, b) =>
      phases.indexOf(a.phase) - phases.indexOf(b.phase) ||
      a.wave - b.wave ||
      Number(isDefinition(b.object)) - Number(isDefinition(a.object)),
  );
}
