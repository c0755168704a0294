import { evaluateObjects } from '../../__testUtils__/diagnose';
import {
  condition,
  crashing,
  deployment,
  minutesAgo,
  waiting,
  withConditions,
} from '../../__testUtils__/objects';
import {
  COMMIT_A,
  REPOSITORY,
  revisionOf,
  withPod,
} from '../../__testUtils__/revisions';
import { revisionTemplate } from '../kinds/workloads/revisionTemplate';
import { commitOf } from './commitOf';
import { observeRevisions } from './standings';
import { templateDifferences } from './templateDifferences';

describe('commitOf', () => {
  it.each([
    [
      'https://github.com/org/shop.git',
      `https://github.com/org/shop/commit/${COMMIT_A}`,
    ],
    [
      'git@github.com:org/shop.git',
      `https://github.com/org/shop/commit/${COMMIT_A}`,
    ],
    [
      'ssh://git@gitlab.corp.example:2222/group/sub/shop',
      `https://gitlab.corp.example/group/sub/shop/-/commit/${COMMIT_A}`,
    ],
    [
      'https://bot:hunter2@bitbucket.org/org/shop/',
      `https://bitbucket.org/org/shop/commits/${COMMIT_A}`,
    ],
    [
      'https://github.corp.example:8443/org/shop',
      `https://github.corp.example:8443/org/shop/commit/${COMMIT_A}`,
    ],
    [
      'https://dev.azure.com/org/project/_git/shop',
      `https://dev.azure.com/org/project/_git/shop/commit/${COMMIT_A}`,
    ],
    ['https://git.corp.example/org/shop', undefined],
    ['oci://ghcr.io/org/shop', undefined],
    ['https://github.com/org/shop?x="><b>', undefined],
    ['data://github.com/org/shop', undefined],
  ])('links a commit of %s', (repository, url) => {
    expect(commitOf(`main@sha1:${COMMIT_A}`, repository)).toEqual({
      id: COMMIT_A,
      url,
    });
  });

  it('gives a version no link', () => {
    expect(commitOf('1.2.3', REPOSITORY)).toEqual({ id: '1.2.3' });
  });
});

describe('templateDifferences', () => {
  const main = more => ({
    spec: { containers: [{ name: 'main', image: 'app:1', ...more }] },
  });
  const annotating = annotations => ({
    ...main({}),
    metadata: { annotations },
  });

  it.each([
    [
      'a restart',
      main({}),
      annotating({ 'kubectl.kubernetes.io/restartedAt': minutesAgo(1) }),
      [],
    ],
    [
      'a checksum',
      annotating({ 'checksum/secret': 'hunter1' }),
      annotating({ 'checksum/secret': 'hunter2' }),
      ['changes the pod annotation `checksum/secret`'],
    ],
    [
      'a value',
      main({ env: [{ name: 'KEY', value: 'hunter1' }] }),
      main({ env: [{ name: 'KEY', value: 'hunter2' }] }),
      ['changes the variable `KEY`'],
    ],
    [
      'a field without words of its own',
      main({}),
      main({ image: 'app:2', workingDir: '/hunter2' }),
      ['changes the image from `app:1` to `app:2`', 'changes `workingDir`'],
    ],
    [
      'a part of a field that has',
      main({ readinessProbe: { httpGet: { port: 80 } } }),
      main({ readinessProbe: { httpGet: { port: 80, scheme: 'HTTPS' } } }),
      ['changes `readinessProbe`'],
    ],
  ])('tells of %s', (_, before, after, expected) => {
    expect(
      templateDifferences(revisionTemplate(before), revisionTemplate(after)),
    ).toEqual(expected);
  });
});

describe('observeRevisions', () => {
  const web = deployment('web');
  const first = revisionOf(web, 1, 'app:1');
  const readyFor = minutes =>
    withConditions(condition('Ready', 'True', '', '', minutes));
  const upAfterCrash = seconds => ({
    status: {
      containerStatuses: [
        {
          ...crashing(1).status.containerStatuses[0],
          ready: true,
          state: { running: { startedAt: minutesAgo(seconds / 60) } },
        },
      ],
    },
  });
  const after = (known, objects, unread = []) =>
    observeRevisions(
      evaluateObjects([web, objects], {
        unread,
        observations: {
          revisions: new Map([
            ['deployment/shop/web', { [first.metadata.uid]: known }],
          ]),
        },
      }).context,
    ).get('deployment/shop/web')?.[first.metadata.uid];

  it.each([
    ['ready for a minute', undefined, readyFor(1), 'well'],
    ['ready for a quarter of an hour', 'unwell', readyFor(15), 'proven'],
    ['not up yet', undefined, waiting('ContainerCreating'), 'unwell'],
    ['being replaced', 'well', waiting('ContainerCreating'), 'well'],
    ['crashing after a moment', 'well', crashing(), 'unwell'],
    ['crashing after months', 'proven', crashing(), 'proven'],
    ['ready between two crashes', 'unwell', upAfterCrash(1), 'unwell'],
  ])('judges a revision whose pod is %s', (_, known, change, expected) => {
    expect(after(known, withPod(first, change))).toBe(expected);
  });

  it('keeps what it knows while pods cannot be read, and forgets a workload that has gone', () => {
    expect(after('well', withPod(first), ['Pod'])).toBe('well');
    const observations = {
      revisions: new Map([['deployment/shop/old', { uid: 'well' }]]),
    };
    expect(
      observeRevisions(evaluateObjects([], { observations }).context).size,
    ).toBe(0);
  });
});
