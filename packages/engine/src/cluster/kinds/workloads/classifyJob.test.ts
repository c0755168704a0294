import { onlyAlarmOf } from '../../../__testUtils__/diagnose';
import {
  condition,
  crashing,
  exited,
  job,
  jobComplete,
  jobFailedWith,
  NOW,
  ownedBy,
  pod,
  waiting,
  withConditions,
} from '../../../__testUtils__/objects';
import { active, withPodSpec } from '../../../__testUtils__/workloads';
import { slimObject } from '../../snapshot/slimObject';
import { classifyJob } from './classifyJob';

const decided = (type, minutes) =>
  withConditions(condition(type, 'True', '', '', minutes));

describe('classifyJob', () => {
  it.each([
    ['complete', true, jobComplete, []],
    ['failed', true, jobFailedWith(), []],
    ['completing', false, decided('SuccessCriteriaMet', 1), []],
    ['failing', false, decided('FailureTarget', 1), []],
    ['stuck-stopping', false, decided('FailureTarget', 9), []],
    ['suspended', false, { spec: { suspend: true } }, []],
    ['suspended', false, { spec: { parallelism: 0 } }, []],
    ['retrying', false, { status: { failed: 1 } }, []],
    ['retrying', false, active, [pod('p', crashing())]],
    ['running', false, active, [pod('p')]],
    ['running', false, active, []],
    ['never-started', false, active, [pod('p', waiting('ErrImagePull'))]],
    ['never-started', false, {}, []],
  ])('tells %s (%#)', (phase, terminal, change, pods) => {
    expect(
      classifyJob(
        slimObject(job('j', change)) as never,
        pods.map(slimObject) as never,
        NOW.getTime(),
      ),
    ).toMatchObject({ phase, terminal });
  });
});

describe('a failed Job', () => {
  it.each([
    ['BackoffLimitExceeded', 'after 1 attempt'],
    ['DeadlineExceeded', 'past its deadline'],
    ['PodFailurePolicy', 'pod failure policy'],
    ['MaxFailedIndexesExceeded', 'more indexes failed'],
    ['FailedIndexes', 'some of its indexes'],
    ['Other', 'the reason `Other`'],
    ['', 'gave no reason'],
  ])('explains %j and quotes the pod', (reason, words) => {
    const failed = job('j', jobFailedWith(reason));
    const { summary } = onlyAlarmOf([
      failed,
      pod('p', ownedBy(failed), exited(3, { message: 'no table' })),
    ]);
    expect(summary).toContain(words);
    expect(summary).toContain('code 3: “no table”');
  });

  it('says when the evidence is gone', () => {
    const { text } = onlyAlarmOf([
      job('j', jobFailedWith(), withPodSpec({ restartPolicy: 'OnFailure' })),
    ]);
    expect(text).toMatch(/evidence is gone[^]*`Never`/);
  });
});
