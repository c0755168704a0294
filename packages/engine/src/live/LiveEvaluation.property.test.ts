import fc from 'fast-check';
import {
  crowded,
  happenings,
  pool,
  step,
} from '../__testUtils__/restlessCluster';
import { snapshotOf } from '../__testUtils__/diagnose';
import { accountOf, LiveTwin } from '../__testUtils__/LiveTwin';
import { NOW } from '../__testUtils__/objects';
import { observeRevisions } from '../cluster/changes/standings';
import { slimObject } from '../cluster/snapshot/slimObject';
import { evaluate } from '../diagnose/evaluate';
import { observeGitOps } from '../diagnose/gitops/observeGitOps';
import { observeLostParents } from '../diagnose/zombies/observeLostParents';

it('gives what a fresh evaluation gives, after any changes and at any time', () => {
  const codes = new Set();
  fc.assert(
    fc.property(
      fc.constantFrom([], [], ['ReplicaSet'], ['Node', 'Event']),
      fc.array(step, { minLength: 25, maxLength: 25 }),
      (unread, steps) => {
        const { coverage } = snapshotOf(
          pool.map(({ raw }) => raw),
          unread,
        );
        const objects = pool.map(({ raw }) => slimObject(raw));
        const snapshotNow = () => {
          const [onHub, here] = [true, false].map(side =>
            objects.filter(
              (one, at) =>
                one && pool[at].isOnHub === side && !unread.includes(one.kind),
            ),
          );
          return {
            identity: { name: 'here' },
            objects: here,
            coverage,
            others: [
              { identity: { name: 'hub' }, objects: onHub, coverage: [] },
            ],
          };
        };
        const options = { rules: [crowded], entities: ['shop', 'store'] };
        const twin = new LiveTwin(snapshotNow(), options);
        let now = NOW.getTime();
        let observations = {};
        for (const { wait, changes } of steps) {
          now += wait;
          for (const [at, name] of changes)
            objects[at] = slimObject(
              happenings[name](pool[at].raw, new Date(now).toISOString()),
            );
          const snapshot = snapshotNow();
          const fresh = evaluate(snapshot as any, {
            ...options,
            now: new Date(now),
            observations,
          });
          const { findings, notChecked, context } = fresh;
          const expected = {
            findings,
            notChecked,
            reports: options.entities.map(id => accountOf(fresh, id)),
          };
          const actual = twin.round(snapshot, now, { remember: true });
          // Jest's own comparison would take most of the time.
          const isSame = JSON.stringify(actual) === JSON.stringify(expected);
          expect(isSame || actual).toEqual(isSame || expected);
          observations = {
            gitOps: observeGitOps(context),
            lostParents: observeLostParents(context),
            revisions: observeRevisions(context),
          };
          for (const { code } of findings) codes.add(code);
        }
      },
    ),
    {
      seed: 20300305,
      numRuns: 40,
      endOnFailure: true,
    },
  );
  expect(codes.size).toBeGreaterThanOrEqual(40);
});
