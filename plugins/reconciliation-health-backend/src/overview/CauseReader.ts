import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import type {
  Cause,
  CauseList,
  CauseQuery,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import type { ViewFilter } from '../access/ViewFilter';
import { derive, type Visible } from '../access/Visible';
import { findingFilter, needsEntity } from './filters';
import { groupByCause } from './groupByCause';
import { largestFirst, Ordering } from './Ordering';
import type { OverviewIndex } from './OverviewIndex';
import type { OverviewReader } from './OverviewReader';
import { readUnclaimedCauses } from './readUnclaimedCauses';
import { rankOf, type RowFinding } from './RowFinding';

const ordering = new Ordering<Cause>('causes', cause => [
  `${rankOf(cause)}${largestFirst(cause.entityCount)}`,
  cause.key,
]);

/** The open findings as one caller may see them, each once. */
export class CauseReader {
  constructor(
    private readonly options: {
      db: Knex;
      filter: ViewFilter;
      index: OverviewIndex;
      overview: OverviewReader;
    },
  ) {}

  async list(
    query: CauseQuery,
    credentials: BackstageCredentials,
  ): Promise<Visible<CauseList>> {
    const matches = findingFilter(query);
    const isWanted = (
      finding: Pick<
        RowFinding,
        'cluster' | 'code' | 'environments' | 'key' | 'severity'
      >,
    ) =>
      matches(finding) &&
      (!query.severity?.length || query.severity.includes(finding.severity));
    const { filter, overview } = this.options;
    overview.checkEnvironments(query);
    const causes =
      query.scope === 'no-entity'
        ? await filter.withoutEntity(credentials, async () =>
            needsEntity(query)
              ? []
              : (
                  await readUnclaimedCauses(this.options, veiled =>
                    filter.others(credentials, veiled),
                  )
                ).filter(isWanted),
          )
        : derive(await overview.select(query, credentials), selected =>
            groupByCause(selected, isWanted),
          );
    return derive(causes, all => ({
      ...ordering.page(all, query),
      total: all.length,
    }));
  }
}
