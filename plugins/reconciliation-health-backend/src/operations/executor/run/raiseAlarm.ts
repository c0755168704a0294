import type { PlanNote } from 'reconciliation-health-engine';
import type { OperationRun } from './OperationRun';

const MAX_ALARMS = 20;

export async function raiseAlarm(
  run: OperationRun,
  alarm: PlanNote,
): Promise<void> {
  const { heading, progress } = run.operation;
  if (
    progress.alarms.length >= MAX_ALARMS ||
    progress.alarms.some(({ message }) => message === alarm.message)
  )
    return;
  progress.alarms.push(alarm);
  run.services.logger.warn(`Operation ${heading.id}: ${alarm.message}`);
  await run.save();
}
