import { evaluate } from '../diagnose/evaluate';
import { observeGitOps } from '../diagnose/gitops/observeGitOps';
import { toDiagnosis } from '../report/toDiagnosis';
import { evaluateObjects, snapshotOf } from './diagnose';
import { NOW } from './objects';

/** Evaluates a cluster again and again, as a scanner does. Gives `(minutes after NOW, objects) => alarms`. */
export function follow() {
  let gitOps;
  return (minutes: number, raws) => {
    const { findings, ruleErrors, context } = evaluate(snapshotOf(raws), {
      now: new Date(NOW.getTime() + minutes * 60_000),
      observations: { gitOps },
    });
    expect(ruleErrors).toEqual([]);
    gitOps = observeGitOps(context);
    return findings.filter(({ severity }) => severity !== 'info');
  };
}

/** The health of the first object. */
export function healthOfFirst(raws, options = {}) {
  const { kind, metadata } = raws[0];
  return toDiagnosis(evaluateObjects(raws, options)).objects.find(
    ({ ref }) => ref.kind === kind && ref.name === metadata.name,
  )?.health;
}
