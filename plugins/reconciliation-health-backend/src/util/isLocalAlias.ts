import { comparableName } from 'reconciliation-health-engine';

/** Argo CD's names for the cluster that it runs in, whichever that is. */
export function isLocalAlias(alias: string): boolean {
  return /^(in-cluster|https:\/\/kubernetes\.default(\.svc(\.cluster\.local)?)?)$/.test(
    comparableName(alias),
  );
}
