import type { OpenPlan } from './operations';

/**
 * The cluster changed between planning and confirming, so nothing was started.
 * @public
 */
export class PlanChangedError extends Error {
  readonly name = 'PlanChangedError';

  constructor(
    /** What the action would do now. It needs a confirmation of its own. */
    readonly plan: OpenPlan,
    message = 'The plan has changed since it was shown.',
  ) {
    super(message);
  }
}
