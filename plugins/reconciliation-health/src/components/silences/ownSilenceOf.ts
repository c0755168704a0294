import type {
  EntityFinding,
  Silence,
} from 'backstage-plugin-reconciliation-health-common';

/** A maintenance window is not the finding's to change or end. */
export function ownSilenceOf({ silence }: EntityFinding): Silence | undefined {
  return silence?.window ? undefined : silence;
}
