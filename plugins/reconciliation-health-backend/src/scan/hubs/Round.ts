import {
  EvaluateOptions,
  EvaluationView,
  HubTies,
} from 'reconciliation-health-engine';
import { ScanResult } from '../../database/ScanResult';
import { Neighbour } from './Neighbour';

/** What both sides of one round go by. */
export interface Round {
  others: readonly Neighbour[];
  previous: Pick<ScanResult, 'findings'> & {
    ties: ReadonlyMap<string, HubTies>;
  };
  /** For evaluating a part of the cluster by itself. */
  options: EvaluateOptions;
  isTick: boolean;
}

/** A view with only the findings that are this cluster's to report. Its maps are tracked, and go by finding id. */
export interface Division {
  view: EvaluationView;
  ties: ReadonlyMap<string, HubTies>;
  /** The findings whose place another has taken. They end without being resolved. */
  continued: ReadonlyMap<string, true>;
  /** Why a finding that was not found again stays open. */
  undecided: ReadonlyMap<string, string>;
  /** Whether it is a hub or a spoke, so that entities which name other clusters may have members here. */
  isLinked: boolean;
}

/** A set as the contents of a tracked map. */
export function flagged(ids: Iterable<string>): Map<string, true> {
  return new Map([...ids].map(id => [id, true]));
}
