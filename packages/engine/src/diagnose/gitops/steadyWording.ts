import type { Condition } from '../../model/ClusterObject';

/** What controllers write differently each time that they report the same failure. */
const PASSING: [RegExp, string][] = [
  [/Manifest generation error \(cached\): | \(cached\)/g, ''],
  [/\.? Retrying attempt #\d+ at \S+$/, ''],
  [/^Retrying operation.* Attempt #\d+$/, ''],
  [/ \(retried \d+ times\)\.?$/, ''],
  [/(failed) after \d[\d.hmsµn]*s\b/g, '$1'],
  [/(\/dev\/shm\/|\/tmp\/(?:[a-z]+-)*)\d+/g, '$1…'],
];

/** A controller's message, the same for each repeat of a failure, so that a retry does not rewrite its finding. */
export function steadyText(message: string | undefined): string | undefined {
  return PASSING.reduce(
    (text, [pattern, replacement]) => text?.replace(pattern, replacement),
    message,
  );
}

export function steadyCondition(condition: Condition): Condition {
  return { ...condition, message: steadyText(condition.message) };
}
