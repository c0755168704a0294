import type { Problem } from '../rule/Problem';

/** A problem whose subject and usual severity the rule fills in. */
export type Explanation = Pick<Problem, 'code' | 'summary' | 'advice'> &
  Partial<Problem>;
