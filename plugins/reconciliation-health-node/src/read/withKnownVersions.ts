import {
  type GroupKind,
  kindKey,
  watchedKinds,
} from 'reconciliation-health-engine';
import type { WantedKind } from './ApiDiscovery';

/** Limits a kind to the versions whose fields the engine can read. */
export function withKnownVersions({ group, kind }: GroupKind): WantedKind {
  const key = kindKey({ group, kind });
  const known = watchedKinds.find(watched => kindKey(watched) === key);
  return { group, kind, versions: known?.versions };
}
