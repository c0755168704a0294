import { counted } from '../model/util/wording';
import type { ClusterFacts } from './Examination';
import { toCheck, worstSetupStatus } from './gaps';
import { judgeActions } from './judgeActions';
import {
  clusterConfig,
  credentialSettings,
  judgeConnection,
  notListedGap,
} from './judgeConnection';
import { judgeEntities } from './judgeEntities';
import { judgeReading } from './judgeReading';
import type { ClusterSetup, SetupCheck } from './Setup';

/**
 * What works in one cluster, and the fix for what does not. The set-up page and `doctor` both show this.
 * @public
 */
export function judgeSetup(facts: ClusterFacts): ClusterSetup {
  const reader =
    facts.reader && 'review' in facts.reader ? facts.reader : undefined;
  const checks = {
    connection: judgeConnection(facts),
    reading: judgeReading(facts, reader),
    actions: judgeActions(facts),
    entities: judgeEntities(facts, reader?.labels),
  };
  return {
    name: facts.name,
    status: worstSetupStatus(Object.values(checks).map(one => one.status)),
    ...checks,
  };
}

/**
 * Whether Backstage has clusters at all. `isListed`: the Kubernetes plugin has answered, or is not installed.
 * @public
 */
export function judgeClusterList(count: number, isListed: boolean): SetupCheck {
  return toCheck(`Backstage knows ${counted(count, 'cluster')}.`, [
    !isListed && notListedGap,
    isListed &&
      count === 0 && {
        code: 'clusters.none',
        level: 'fault',
        summary: 'There is no cluster to scan.',
        fix: [
          {
            text: 'Add one to the Kubernetes plugin. Or install the chart in a cluster, and give Backstage the token of its `reader` account:',
            snippet: clusterConfig(
              ['clusters'],
              'prod',
              credentialSettings('READER_TOKEN'),
            ),
          },
        ],
      },
  ]);
}
