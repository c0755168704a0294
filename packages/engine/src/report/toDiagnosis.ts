import { objectHealth } from '../cluster/health/objectHealth';
import { Event } from '../cluster/kinds/core/Event';
import type { Evaluation } from '../diagnose/evaluate';
import type { DeletionSummary } from '../model/ComponentReport';
import type { Finding } from '../model/Finding';
import type { Health } from '../model/Health';
import { type Ref, toRef } from '../model/Ref';
import type { NotChecked } from '../model/Snapshot';
import { summarizeRootDeletions } from './summarizeDeletion';

/** @public */
export interface Diagnosis {
  /** Each object's own state, from its own fields. Events are left out. */
  objects: { ref: Ref; health: Health }[];
  findings: Finding[];
  notChecked: NotChecked[];
  /** One for each object that is being deleted and is not itself part of a larger deletion. */
  deletions: (DeletionSummary & { root: Ref })[];
}

/** @public */
export function toDiagnosis(evaluation: Evaluation): Diagnosis {
  const { findings, notChecked, context } = evaluation;
  return {
    objects: context.graph.objects
      .filter(object => !Event.is(object))
      .map(object => ({
        ref: toRef(object),
        health: objectHealth(object, context),
      })),
    findings,
    notChecked,
    deletions: summarizeRootDeletions(evaluation),
  };
}
