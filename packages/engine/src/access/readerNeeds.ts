import { Secret } from '../cluster/kinds/core/Secret';
import { knownKinds } from '../cluster/kinds/knownKinds';
import { Pod } from '../cluster/kinds/workloads/Pod';
import { operatorKinds } from '../cluster/operators/describedKinds';
import type { AccessNeed } from '../model/Access';
import { unique } from '../model/util/collections';
import { mayNeed, type Need, need } from './needs';

const FOLLOW = ['list', 'watch'] as const;

/** An inventory may name other kinds of these groups than the engine knows. */
const restOfFlux = unique(knownKinds.map(({ group }) => group))
  .filter(group => group.endsWith('.fluxcd.io'))
  .flatMap(group =>
    FOLLOW.map(
      (verb): Need => ({
        verb,
        group,
        resource: '*',
        scope: 'namespace',
        optional: true,
      }),
    ),
  );

const grantedBy = (value: string, needs: Need[]) =>
  needs.map(one => ({ ...one, value }));

/**
 * What the account that scans needs, and what each of its options adds.
 * @public
 */
export const readerNeeds: Readonly<
  Record<'scan' | 'helmRecords' | 'logs', readonly AccessNeed[]>
> = {
  scan: grantedBy('reader.enabled', [
    ...knownKinds.flatMap(kind =>
      kind.scan === 'never'
        ? []
        : need(FOLLOW, [kind], { optional: kind.scan === 'optional' }),
    ),
    ...mayNeed(FOLLOW, operatorKinds),
    ...restOfFlux,
  ]),
  helmRecords: grantedBy('reader.helmRecords', need(FOLLOW, [Secret])),
  logs: grantedBy('reader.logs', need('get', [Pod], { subresource: 'log' })),
};
