import {
  changed,
  claim,
  condition,
  helmRelease,
  job,
  jobComplete,
  jobFailedWith,
  NOW,
  volumeOf,
  withConditions,
} from '../__testUtils__/objects';
import { deadEndRelease } from '../__testUtils__/plans';
import { slimObject } from '../cluster/snapshot/slimObject';
import { toRef } from '../model/Ref';
import { judgeWait } from './judgeWait';

const refOf = raw => toRef(slimObject(raw)!);
const replaced = raw => changed(raw, { metadata: { uid: 'new' } });
const run = job('run');
const release = helmRelease('disk');
const data = claim('data');
const gone = { type: 'gone', refs: [refOf(run)] };
const handled = { type: 'request-handled', token: 't' };
const settled = { type: 'release-settled' };
const bound = { type: 'bound-again', claim: refOf(data) };

describe('judgeWait', () => {
  it.each([
    ['waiting', run, gone, [run]],
    ['done', run, gone, [replaced(run)]],
    ['waiting', run, { ...gone, type: 'stays-gone', seconds: 60 }, []],
    ['done', run, { ...gone, type: 'stays-gone', seconds: 3 }, []],
    [
      'failed',
      run,
      { ...gone, type: 'stays-gone', seconds: 3 },
      [replaced(run)],
    ],
    ['waiting', run, { type: 'replaced' }, [run]],
    ['done', run, { type: 'replaced' }, [replaced(run)]],
    [
      'waiting',
      run,
      { type: 'job-ended' },
      [changed(run, { status: { failed: 1 } })],
    ],
    ['done', run, { type: 'job-ended' }, [changed(run, jobComplete)]],
    ['failed', run, { type: 'job-ended' }, [changed(run, jobFailedWith())]],
    ['unknown', run, { type: 'job-ended' }, []],
    ['waiting', release, handled, [release]],
    [
      'done',
      release,
      handled,
      [
        changed(release, {
          status: { lastHandledReconcileAt: 't', lastHandledForceAt: 't' },
        }),
      ],
    ],
    [
      'failed',
      release,
      handled,
      [changed(release, { status: { lastHandledReconcileAt: 't' } })],
    ],
    ['done', release, settled, [release]],
    [
      'waiting',
      release,
      settled,
      [
        changed(
          release,
          withConditions(condition('Ready', 'Unknown', 'Progressing')),
        ),
      ],
    ],
    ['failed', release, settled, [deadEndRelease('disk')]],
    ['waiting', volumeOf(data), bound, [volumeOf(data)]],
    ['done', volumeOf(data), bound, [volumeOf(replaced(data)), replaced(data)]],
    [
      'failed',
      volumeOf(data),
      bound,
      [
        volumeOf(data),
        changed(replaced(data), { spec: { volumeName: 'fresh' } }),
      ],
    ],
  ])('is %s (%#)', (state, about, until, found) => {
    const step = { verb: 'wait', ref: refOf(about), why: '', until };
    expect(
      judgeWait(step, found.map(slimObject), {
        now: NOW,
        startedAt: new Date(NOW.getTime() - 10_000),
      }).state,
    ).toBe(state);
  });
});
