import {
  job,
  jobComplete,
  jobFailedWith,
  NOW,
  pod,
} from '../../__testUtils__/objects';
import { slimObject } from '../../cluster/snapshot/slimObject';
import { judgeTeardown } from './judgeTeardown';

const run = job('run');
const podIn = (phase, state, list = 'containerStatuses') =>
  pod('run-1', {
    status: { phase, containerStatuses: [], [list]: [{ name: 'main', state }] },
  });
const waiting = (reason, message?) =>
  podIn('Pending', { waiting: { reason, message } });
const exited = podIn('Failed', {
  terminated: { exitCode: 3, message: 'locked' },
});

it.each([
  ['succeeded', /succeeded/, [job('run', jobComplete)]],
  [
    'failed',
    /code 3.*locked/,
    [job('run', jobFailedWith('BackoffLimitExceeded')), exited],
  ],
  ['unknown', /was removed/, []],
  ['running', /running/, [run, podIn('Running', { running: {} })]],
  [
    'running',
    /starting/,
    [run, podIn('Pending', { running: {} }, 'initContainerStatuses')],
  ],
  ['image-missing', /registry.test\/app:1/, [run, waiting('ImagePullBackOff')]],
  [
    'image-missing',
    /cannot pull/,
    [job('run', { status: { failed: 1 } }), waiting('ErrImagePull')],
  ],
  [
    'not-starting',
    /no secret/,
    [run, waiting('CreateContainerConfigError', 'no secret')],
  ],
  ['not-starting', /no pod/, [run]],
])('judges an attempt %s: %s', (state, words, objects) => {
  expect(
    judgeTeardown(
      objects.map(raw => slimObject(raw)!),
      NOW,
    ),
  ).toEqual({
    state,
    detail: expect.stringMatching(words),
  });
});
