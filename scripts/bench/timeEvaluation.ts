import {
  describeComponent,
  evaluate,
  slimForScan,
  watchedKinds,
} from 'reconciliation-health-engine';
import { KubeObject } from 'reconciliation-health-lab';
import { median } from './figures';

const RUNS = 9;

/** The median time, once the code is warm, to run every rule on these objects and to describe each component. Nothing is stored. */
export function timeEvaluation(
  raws: readonly KubeObject[],
  ids: readonly string[],
) {
  const coverage = watchedKinds.map(({ group, kind }) => ({
    group,
    kind,
    namespaces: 'all' as const,
  }));
  const runs = Array.from({ length: RUNS + 1 }, () => {
    // Anew each time, since the engine remembers things by an object's identity.
    const objects = raws.flatMap(raw => slimForScan(raw) ?? []);
    const start = performance.now();
    const evaluation = evaluate({ objects, coverage }, { now: new Date() });
    const reports = ids.map(id => describeComponent(evaluation, { id }));
    return {
      ms: performance.now() - start,
      codes: reports.flatMap(({ findings }) =>
        findings.map(({ code }) => code),
      ),
    };
  });
  return {
    ms: median(runs.slice(1).map(({ ms }) => ms)),
    codes: runs[0].codes,
  };
}
