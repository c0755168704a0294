import type { StandInName } from '../standIns/standInNames';
import type { ScenarioLab } from './ScenarioLab';

export interface Scenario {
  needs: StandInName[];
  /** The group that its namespace consents to. Defaults to team-a. */
  team?: string;
  /** Defaults to the scenario's name. */
  namespace?: string;
  /** Runs in a namespace that already exists, and resolves once the final state is reached. */
  run(lab: ScenarioLab, namespace: string): Promise<void>;
}

/** Generous, because several labs may share a small machine. */
export const scenarioTimeoutMs = 180_000;

export function entityLabels(scenario: string) {
  return { 'backstage.io/kubernetes-id': scenario };
}

/** Labels and annotations that tie an object to the scenario's entity and to its team. */
export function ownedBy(scenario: string, team = 'team-a') {
  return {
    labels: entityLabels(scenario),
    annotations: { 'reconciliation-health/owners': `group:default/${team}` },
  };
}
