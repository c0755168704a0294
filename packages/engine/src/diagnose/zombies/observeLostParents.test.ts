import {
  alarmsOf,
  evaluateObjects,
  onlyAlarmOf,
} from '../../__testUtils__/diagnose';
import {
  application,
  deployment,
  labelled,
  NOW,
  trackedBy,
} from '../../__testUtils__/objects';
import { observeLostParents } from './observeLostParents';

const orphaned = [application('other'), trackedBy('shop', deployment('web'))];
const whole = [application('shop'), ...orphaned];

/** Scans one state every 40 seconds, and counts the findings of each. */
function scan(...states) {
  let lostParents;
  return states.map((objects, index) => {
    const { findings, context } = evaluateObjects(objects, {
      now: new Date(NOW.getTime() + index * 40_000),
      observations: { lostParents },
    });
    lostParents = observeLostParents(context);
    return findings.length;
  });
}

describe('a parent that goes between two scans', () => {
  it('leaves a zombie only once its children have had a minute to follow', () => {
    expect(scan(whole, orphaned, orphaned, orphaned)).toEqual([0, 0, 0, 1]);
  });

  it('gets a new minute if it was back in between', () => {
    expect(scan(whole, orphaned, whole, orphaned)).toEqual([0, 0, 0, 0]);
  });

  it('keeps its finding across a restart of the scanner', () => {
    expect(scan(orphaned, orphaned)).toEqual([1, 1]);
  });
});

describe("Argo CD's own instance label", () => {
  const web = deployment(
    'web',
    labelled({ 'argocd.argoproj.io/instance': 'shop' }),
  );

  it('names a parent that has gone', () => {
    expect(onlyAlarmOf([application('other'), web]).code).toBe(
      'zombie.workload',
    );
    expect(alarmsOf([application('shop'), web])).toEqual([]);
  });
});
