import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { NotAllowedError } from '@backstage/errors';
import {
  type Cause,
  type CauseList,
  type CauseQuery,
  platformReadPermission,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { findingFilter, needsEntity } from './filters';
import { groupByCause } from './groupByCause';
import { Ordering } from './Ordering';
import type { OverviewAccess } from './OverviewAccess';
import type { OverviewIndex } from './OverviewIndex';
import type { OverviewReader } from './OverviewReader';
import { readUnclaimedCauses } from './readUnclaimedCauses';
import { rankOf, type RowFinding } from './RowFinding';

/** Subtracting a count from it gives text of one length, which sorts the largest count first. */
const COUNT_CEILING = 999_999_999;

const ordering = new Ordering<Cause>('causes', cause => [
  `${rankOf(cause)}${COUNT_CEILING - cause.entityCount}`,
  cause.key,
]);

/** The open findings as one caller may see them, each once. */
export class CauseReader {
  constructor(
    private readonly options: {
      access: OverviewAccess;
      db: Knex;
      index: OverviewIndex;
      overview: OverviewReader;
    },
  ) {}

  async list(
    query: CauseQuery,
    credentials: BackstageCredentials,
  ): Promise<CauseList> {
    const matches = findingFilter(query);
    const isWanted = (finding: RowFinding) =>
      matches(finding) &&
      (!query.severity?.length || query.severity.includes(finding.severity));
    const causes =
      query.scope === 'no-entity'
        ? (await this.withoutEntity(query, credentials)).filter(isWanted)
        : groupByCause(
            await this.options.overview.select(query, credentials),
            isWanted,
          );
    return { ...ordering.page(causes, query), total: causes.length };
  }

  private async withoutEntity(
    query: CauseQuery,
    credentials: BackstageCredentials,
  ): Promise<Cause[]> {
    if (!(await this.options.access.hasPlatformView(credentials))) {
      throw new NotAllowedError(
        `Findings that belong to no entity need the permission \`${platformReadPermission.name}\`.`,
      );
    }
    return needsEntity(query) ? [] : readUnclaimedCauses(this.options);
  }
}
