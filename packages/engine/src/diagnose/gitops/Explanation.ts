import type { Problem } from '../rule/Problem';

/** A problem whose subject and usual severity the rule fills in. */
export type Explanation<Code extends string> = Pick<
  Problem<Code>,
  'code' | 'summary' | 'advice'
> &
  Partial<Problem<Code>>;
