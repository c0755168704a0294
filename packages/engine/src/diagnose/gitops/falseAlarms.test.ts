import {
  alarmsOf,
  findingsOf,
  onlyAlarmOf,
} from '../../__testUtils__/diagnose';
import { notReady, waitingFor } from '../../__testUtils__/gitOpsObjects';
import {
  application,
  appProject,
  condition,
  deletedAgo,
  deployment,
  kustomization,
  labelled,
  trackedBy,
  withConditions,
} from '../../__testUtils__/objects';

describe('GitOps false alarms', () => {
  it('Ready=Unknown counts only past the timeout', () => {
    const running = minutes => [
      kustomization(
        'apps',
        { spec: { timeout: '20m' } },
        withConditions(
          condition('Ready', 'Unknown', 'Progressing', '', minutes),
        ),
      ),
    ];
    expect(alarmsOf(running(19))).toEqual([]);
    expect(onlyAlarmOf(running(30)).code).toBe('kustomization.timed-out');
  });

  it('DependencyNotReady counts only if the root is failing, missing or cyclic', () => {
    const apps = kustomization(
      'apps',
      waitingFor('base', "dependency 'shop/base' revision is not up to date"),
    );
    expect(alarmsOf([apps, kustomization('base')])).toEqual([]);
    expect(
      onlyAlarmOf([apps, kustomization('base', notReady('BuildFailed'))]).code,
    ).toBe('kustomization.build-failed');
    expect(onlyAlarmOf([apps]).summary).toContain('does not exist');
    expect(
      onlyAlarmOf([apps, kustomization('base', waitingFor('apps'))]).summary,
    ).toContain('cycle');
  });

  it('a deletion that awaits confirmation is shown as awaiting approval', () => {
    const resources = [
      {
        group: 'apps',
        kind: 'Deployment',
        namespace: 'shop',
        name: 'web',
        requiresDeletionConfirmation: true,
      },
    ];
    const raws = [
      application(
        'web',
        deletedAgo(60, 'resources-finalizer.argocd.argoproj.io'),
        { status: { resources } },
      ),
      deployment('web'),
      appProject('default'),
    ];
    expect(alarmsOf(raws)).toEqual([]);
    expect(findingsOf(raws)[0].text).toMatch(/approval/);
  });

  it('a chart that Argo CD rendered needs no Helm release', () => {
    const helmLabels = labelled({
      'app.kubernetes.io/managed-by': 'Helm',
      'app.kubernetes.io/instance': 'other',
    });
    expect(
      findingsOf([
        application('web'),
        kustomization('apps'),
        trackedBy('web', deployment('web', helmLabels)),
      ]),
    ).toEqual([]);
  });

  it('a failure counts only for the current generation', () => {
    const failedAt = observedGeneration => [
      kustomization(
        'apps',
        { metadata: { generation: 2 } },
        withConditions({
          ...condition('Ready', 'False', 'BuildFailed'),
          observedGeneration,
        }),
      ),
    ];
    expect(alarmsOf(failedAt(1))).toEqual([]);
    expect(onlyAlarmOf(failedAt(2)).code).toBe('kustomization.build-failed');
  });
});
