import fc from 'fast-check';
import { NOW } from '../__testUtils__/objects';
import { clusterOf } from '../__testUtils__/plans';
import { troubledCluster } from '../__testUtils__/troubledCluster';
import { makePlan } from '../plan/makePlan';
import { describeComponent } from '../report/describeComponent';
import { toDiagnosis } from '../report/toDiagnosis';
import { evaluate } from './evaluate';

const seed = 20300305;
const entity = {
  ref: 'component:default/shop',
  name: 'shop',
  selection: { id: 'shop' },
};
const requests = [
  { action: 'purge-job', entity },
  {
    action: 'rerun-job',
    target: { kind: 'Job', namespace: 'shop', name: 'migrate' },
  },
  {
    action: 'release-claim',
    target: { kind: 'PersistentVolumeClaim', namespace: 'shop', name: 'data' },
  },
  {
    action: 'retry-release',
    target: { kind: 'HelmRelease', namespace: 'shop', name: 'disk' },
  },
  {
    action: 'uninstall-release',
    target: { kind: 'HelmRelease', namespace: 'shop', name: 'disk' },
  },
] as const;

/** Everything that the engine can say of these objects. */
function answerTo(raws) {
  const snapshot = clusterOf(raws);
  const evaluation = evaluate(snapshot, { now: NOW });
  expect(evaluation.ruleErrors).toEqual([]);
  return {
    diagnosis: toDiagnosis(evaluation),
    report: describeComponent(evaluation, entity.selection),
    plans: requests.map(request => makePlan(snapshot, request, NOW).plan),
  };
}

function pathsIn(value, path: string[] = []) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap(key => [
    [...path, key],
    ...pathsIn(value[key], [...path, key]),
  ]);
}

function damaged(damage) {
  const copy = JSON.parse(JSON.stringify(troubledCluster));
  for (const [path, junk] of damage) {
    const parent = path.slice(0, -1).reduce((value, key) => value?.[key], copy);
    if (typeof parent === 'object' && parent !== null)
      parent[path.at(-1)] = structuredClone(junk);
  }
  return copy;
}

const junk = fc.constantFrom(
  undefined,
  null,
  '',
  'text',
  'constructor',
  '__proto__',
  '(',
  0,
  -1,
  1e300,
  true,
  [],
  [null],
  [[]],
  {},
  { name: 1 },
  '9999-99-99',
);
const damage = fc.array(
  fc.tuple(
    fc.constantFrom(
      ...pathsIn(troubledCluster).filter(path => path.length > 1),
    ),
    junk,
  ),
  { minLength: 1, maxLength: 120, size: 'max' },
);

describe('the engine', () => {
  it('has plenty to say of the undamaged cluster', () => {
    const { diagnosis, plans } = answerTo(troubledCluster);
    expect(
      new Set(diagnosis.findings.map(({ code }) => code)).size,
    ).toBeGreaterThanOrEqual(15);
    expect(plans.map(({ blockers }) => blockers)).toEqual(
      requests.map(() => []),
    );
  });

  it('survives missing, null and mistyped fields, and never prints one', () => {
    fc.assert(
      fc.property(damage, changes => {
        const text = JSON.stringify(answerTo(damaged(changes)));
        const at = text.search(/undefined|NaN|\[object Object\]/);
        expect(at < 0 ? '' : text.slice(Math.max(0, at - 80), at + 80)).toBe(
          '',
        );
      }),
      { seed, numRuns: 400 },
    );
  });

  it('gives the same answer for any order of the objects', () => {
    const ranks = fc.array(fc.nat(), {
      minLength: troubledCluster.length,
      maxLength: troubledCluster.length,
    });
    fc.assert(
      fc.property(damage, ranks, (changes, order) => {
        const objects = damaged(changes);
        const shuffled = [...objects.keys()]
          .sort((a, b) => order[a] - order[b])
          .map(index => objects[index]);
        expect(answerTo(shuffled)).toEqual(answerTo(objects));
      }),
      { seed, numRuns: 100 },
    );
  });
});
