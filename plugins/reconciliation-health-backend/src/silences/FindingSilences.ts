import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { NotAllowedError, NotFoundError } from '@backstage/errors';
import type {
  Silence,
  SilenceRequest,
} from 'backstage-plugin-reconciliation-health-common';
import { unveil } from '../access/unveil';
import { derive, type Visible } from '../access/Visible';
import { SilenceStore } from '../database/SilenceStore';
import { ownedRefOf } from '../entities/ownedRefOf';
import type { PluginContext } from '../health/PluginContext';
import { hash } from '../util/hash';
import { toSilence } from './toSilence';
import { whyNotSilence } from './whyNotSilence';

/** Makes and ends the silence of one finding, which the caller names as they see it. */
export class FindingSilences {
  private readonly store: SilenceStore;

  constructor(private readonly context: PluginContext) {
    this.store = new SilenceStore(context.db);
  }

  async put(
    credentials: BackstageCredentials,
    entityRef: string,
    asked: SilenceRequest,
  ): Promise<Visible<Silence>> {
    const { entity, findings } = await this.find(credentials, entityRef, asked);
    const { userEntityRef } = await this.context.userInfo.getUserInfo(
      credentials,
    );
    const silence = toSilence(asked, userEntityRef, Date.now());
    if (findings.length === 0)
      throw new NotFoundError(`${entityRef} has no such open finding.`);
    for (const { id, cluster } of findings)
      await this.store.put({
        entityRef,
        cluster,
        findingKey: hash(id),
        silence,
      });
    return derive(entity, () => silence);
  }

  /** Also those that it has taken over from earlier findings. */
  async end(
    credentials: BackstageCredentials,
    entityRef: string,
    asked: Pick<SilenceRequest, 'cluster' | 'findingId'>,
  ): Promise<void> {
    const { findings } = await this.find(credentials, entityRef, asked);
    const ids = findings.flatMap(({ id, follows = [] }) => [id, ...follows]);
    for (const id of new Set([asked.findingId, ...ids]))
      await this.store.remove({
        entityRef,
        cluster: asked.cluster,
        findingKey: hash(id),
      });
  }

  private async find(
    credentials: BackstageCredentials,
    entityRef: string,
    { cluster, findingId }: Pick<SilenceRequest, 'cluster' | 'findingId'>,
  ) {
    const { filter, health } = this.context;
    const entity = await filter.entity(credentials, entityRef);
    const refusal = await whyNotSilence(
      this.context,
      ownedRefOf(entity),
      credentials,
    );
    if (refusal) throw new NotAllowedError(refusal);
    const { findings } = await health.readWhole(entity);
    const mayRead = await filter.others(credentials, findings);
    return {
      entity,
      findings: findings.filter(
        one => one.cluster === cluster && unveil(one, mayRead).id === findingId,
      ),
    };
  }
}
