import type { Evaluation, HubTies } from 'reconciliation-health-engine';
import type { ScanResult } from '../../database/ScanResult';
import type { Pacer } from '../../util/createPacer';
import type { Neighbour } from './Neighbours';

/** What both sides of one scan go by. */
export interface Round {
  others: readonly Neighbour[];
  previous: ScanResult;
  pace: Pacer;
}

/** An evaluation with only the findings that are this cluster's to report. */
export interface Division {
  evaluation: Evaluation;
  /** By finding id. */
  ties: ReadonlyMap<string, HubTies>;
  /** The ids of findings whose place another has taken. They end without being resolved. */
  continued: ReadonlySet<string>;
  /** Why a finding that was not found again stays open, by its id. */
  undecided: ReadonlyMap<string, string>;
  /** Whether it is a hub or a spoke, so that entities which name other clusters may have members here. */
  isLinked: boolean;
  /** Changes with all that reports rest on in other clusters. */
  basis: string;
}
