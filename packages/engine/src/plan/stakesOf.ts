import { wantedCommitOf } from '../cluster/changes/syncsOf';
import {
  Application,
  syncsAutomatically,
} from '../cluster/kinds/argo/Application';
import { named } from '../cluster/kinds/named';
import { ClusterObject } from '../model/ClusterObject';
import { Ref } from '../model/Ref';
import { code } from '../model/util/wording';
import { identityOf } from './draft/Confirmed';
import type { Draft } from './draft/Draft';

/** What is deployed only because of the plan. A root that follows Git by itself would apply a newer commit anyway. */
function deliveriesOf({ changes, graph, request, targets }: Draft): string[] {
  const byHand = (request.target ? targets : [])
    .filter(Application.is)
    .filter(one => !syncsAutomatically(one));
  return [
    ...(changes ? [JSON.stringify(changes)] : []),
    ...byHand.flatMap(one => wantedCommitOf(graph, one)?.id ?? []),
  ];
}

/** Each thing that a plan would remove, change or run, under a key that tells an object from its replacement. */
export function stakesOf(draft: Draft): Record<string, string> {
  const { graph, effects } = draft;
  const isLasting = (ref: Ref) => {
    const object = graph.find(ref);
    return !object || !effects.isRoutine(graph, object);
  };
  const removing = (how: string) => (object: ClusterObject) =>
    [`${how} ${identityOf(object)}`, `remove ${named(object)}`];
  return Object.fromEntries([
    ...[...effects.removal].filter(isLasting).map(removing('may remove')),
    ...effects.goes.filter(isLasting).map(removing('remove')),
    ...draft.steps
      .filter(({ verb, ref }) => verb !== 'wait' && isLasting(ref))
      .map(({ verb, ref }) => [
        `${verb} ${identityOf(ref)}`,
        `${
          verb === 'patch' ? 'change' : verb.replace('delete', 'remove')
        } ${named(ref)}`,
      ]),
    ...draft.volumes.flatMap(({ claim, volume, holder, fate }) => {
      const data = claim ?? holder ?? volume;
      return data
        ? [
            [
              `${fate} ${[claim, volume, holder].map(identityOf)}`,
              `affect the data of ${named(data)}`,
            ],
          ]
        : [];
    }),
    ...[...draft.unknownEffects.keys()].map(name => [
      `unknown ${name}`,
      `need ${code(name)} to be acknowledged`,
    ]),
    ...deliveriesOf(draft).map(what => [
      `deploy ${what}`,
      'deploy something else than was asked for',
    ]),
    ...draft.runs.map(run => [
      `run ${run}`,
      'run another version of something',
    ]),
  ]);
}
