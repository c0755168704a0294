import type {
  AuditorService,
  LoggerService,
} from '@backstage/backend-plugin-api';
import {
  formatRef,
  type LapsedReservation,
} from 'reconciliation-health-engine';
import type { ActionClusters } from '../../clusters/ActionClusters';
import { CoalescedTask } from '../../util/CoalescedTask';
import { describeError } from '../../util/describeError';

/** Where actions are on, ends the reservations for namespaces that someone else has deleted. No scan waits for it. */
export class ReservationKeeper {
  private readonly task = new CoalescedTask(() => this.endAll());
  private lapsed: LapsedReservation[] = [];
  /** The last run's, so that one which lasts is logged once. */
  private failures = new Set<string>();

  constructor(
    private readonly options: {
      actionClusters: ActionClusters;
      auditor: AuditorService;
      cluster: string;
      logger: LoggerService;
    },
  ) {}

  /** One that cannot be ended is tried again after the next evaluation. */
  note(lapsed: LapsedReservation[]): void {
    this.lapsed = lapsed;
    if (this.lapsed.length > 0) this.task.runWithin(0);
  }

  stop(): Promise<void> {
    this.lapsed = [];
    return this.task.stop();
  }

  private async endAll(): Promise<void> {
    const failures = new Set<string>();
    for (const reservation of this.lapsed) {
      await this.end(reservation).catch(error => {
        const message = `Could not end the reservation of ${formatRef(
          reservation.ref,
        )} for the deleted namespace ${reservation.namespace}: ${describeError(
          error,
        )}`;
        if (!this.failures.has(message)) this.options.logger.warn(message);
        failures.add(message);
      });
    }
    this.failures = failures;
  }

  private async end({
    ref,
    namespace,
    patch,
  }: LapsedReservation): Promise<void> {
    const { actionClusters, auditor, cluster } = this.options;
    const { client } = await actionClusters.get(cluster);
    const [home] = await client.getSlim([
      { group: '', kind: 'Namespace', name: namespace },
    ]);
    if (home && !home.deletionTimestamp) return;

    const event = await auditor.createEvent({
      eventId: 'reservation-end',
      severityLevel: 'high',
      meta: { cluster, target: formatRef(ref), namespace },
    });
    try {
      await client.patch(ref, patch);
    } catch (error) {
      await event.fail({ error: new Error(describeError(error)) });
      throw error;
    }
    await event.success();
  }
}
