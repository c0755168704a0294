import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  builder,
  claim,
  configMap,
  helmRelease,
  kustomization,
  namespace,
  appliedBy,
  NOW,
  ownedBy,
  secret,
  volumeOf,
  deployment,
  job,
  condition,
  withConditions,
} from '../__testUtils__/objects';
import {
  clusterOf,
  consentTo,
  inventoried,
  teamA,
} from '../__testUtils__/plans';
import { badRollout } from '../__testUtils__/revisions';
import { describeAccess, resourceOf } from '../access/needs';
import { readerNeeds } from '../access/readerNeeds';
import { plannableActions } from './actions/actions';
import { needsOfAction } from './actions/needsOfAction';
import { makePlan } from './makePlan';
import { notesOnAccess, valueGranting } from './notesOnAccess';

const repository = join(__dirname, '../../../..');
const widget = builder('example.test/v1', 'Widget');
const kindsByName = {
  Secret: { group: '', kind: 'Secret' },
  ReplicaSet: { group: 'apps', kind: 'ReplicaSet' },
  Widget: { group: 'example.test', kind: 'Widget' },
};
const ownNeedsOf = action =>
  needsOfAction(action).filter(({ value }) => value.endsWith(`.${action}`));

describe('the grants', () => {
  it('are what the chart and rbac/ hold; ./yarnw rbac writes those', () => {
    const run = () =>
      execFileSync(
        process.execPath,
        ['--import', 'tsx', 'scripts/rbac.ts', '--check'],
        { cwd: repository, stdio: 'pipe' },
      );
    expect(run).not.toThrow();
  }, 60_000);

  it('each say what a stolen token could do, in the values and in the manual', () => {
    const read = file => readFileSync(join(repository, file), 'utf8');
    const values = read('charts/reconciliation-health/values.yaml');
    const manual = read('docs/cluster-access.md');
    const needs = [
      ...Object.values(readerNeeds).flat(),
      ...plannableActions.flatMap(needsOfAction),
    ];
    const untold = [...new Set(needs.map(({ value }) => value))].filter(
      value => {
        const key = value.split('.').at(-1);
        return (
          !new RegExp(`# Stolen: .*\\n( *#.*\\n)* *${key}: `).test(values) ||
          !new RegExp(`^\\|[^|]*\`(\\w+\\.)?${key}\``, 'm').test(manual)
        );
      },
    );
    expect(untold).toEqual([]);
  });

  it.each(plannableActions)(
    'let %s do no more than list through a wildcard, and change no role',
    action => {
      const excess = needsOfAction(action).filter(
        ({ verb, group, resource }) =>
          (resource === '*' && verb !== 'list') ||
          (group === 'rbac.authorization.k8s.io' &&
            ['create', 'patch'].includes(verb)),
      );
      expect(excess).toEqual([]);
    },
  );

  it.each(['restart', 'rollback', 'delete-pod', 'purge-data'])(
    'give %s no Secret, and no delete',
    action => {
      expect(
        ownNeedsOf(action).filter(
          ({ verb, resource }) =>
            verb === 'delete' || ['*', 'secrets'].includes(resource),
        ),
      ).toEqual([]);
    },
  );

  it.each([
    ['restart', 'patch', 'apps', 'deployments', 'actor.actions.restart'],
    ['restart', 'patch', '', 'persistentvolumes', 'actor.retainVolumes'],
    ['restart', 'list', 'a.test', 'widgets', 'actor.extraKinds'],
    ['restart', 'list', '*', '*', 'actor.anyKind'],
    [
      'rollback',
      'patch',
      'argoproj.io',
      'applications',
      'actor.pauseForRollback',
    ],
    ['rollback', 'list', '*', '*', 'actor.pauseForRollback'],
    ['purge-job', 'list', 'a.test', 'widgets', 'actor.actions.purge-job'],
    ['resume', 'patch', 'batch', 'cronjobs', 'actor.actions.resume'],
    ['resume', 'patch', 'apps', 'statefulsets', 'actor.actions.decommission'],
    ['decommission', 'delete', 'a.test', 'widgets', 'actor.extraKinds'],
  ])('for %s to %s %s %s are in %s', (action, verb, group, resource, value) => {
    expect(valueGranting(action, { verb, group, resource })).toBe(value);
  });
});

/** A plan by a credential that may not list these kinds in the namespace. */
function planWithout(names, action, objects, options?, asker?) {
  const read = clusterOf(objects, names);
  const kinds = names.map(name => kindsByName[name]);
  const snapshot = {
    ...read,
    coverage: [
      ...read.coverage,
      ...kinds.map(kind => ({ ...kind, namespaces: [], reason: 'Forbidden.' })),
    ],
    forbidden: kinds.map(kind => ({
      ...kind,
      verb: 'list',
      resource: resourceOf(kind),
      namespace: 'shop',
    })),
  };
  const [{ kind, metadata }] = objects;
  const target = { kind, namespace: 'shop', name: metadata.name };
  const { plan, access } = makePlan(
    snapshot,
    { action, target, options, asker },
    NOW,
  );
  return {
    plan,
    access,
    refused: [
      ...new Set(access.filter(one => one.wasRefused).map(describeAccess)),
    ],
  };
}

describe('a credential that may not list every kind', () => {
  const everyKind = '`list` on every kind in namespace `shop`';

  it('restarts, and the plan says what it has not seen', () => {
    const { plan } = planWithout(['Secret', 'Widget'], 'restart', badRollout());
    expect(plan.blockers).toEqual([]);
    expect(plan.warnings.map(({ code }) => code)).toContain('not-read');
  });

  it('does not restart where a kind failed for another reason', () => {
    const objects = badRollout();
    const target = { kind: 'Deployment', namespace: 'shop', name: 'web' };
    const { blockers } = makePlan(
      clusterOf(objects, ['Secret']),
      { action: 'restart', target },
      NOW,
    );
    expect(blockers).toMatchObject([{ code: 'incomplete-read' }]);
  });

  it('does not restart without the kinds of workloads', () => {
    const { plan, refused } = planWithout(
      ['ReplicaSet'],
      'restart',
      badRollout(),
    );
    expect(plan.steps).toEqual([]);
    expect(refused).toEqual([
      '`list` on `replicasets.apps` in namespace `shop`',
    ]);
  });

  it('does not restart while a claim could hang from a pod through an object that was not read', () => {
    const objects = badRollout();
    const link = widget('link', ownedBy(objects[2]));
    const data = claim('data', ownedBy(link));
    const { plan, refused } = planWithout(['Widget'], 'restart', [
      ...objects,
      link,
      data,
      volumeOf(data),
    ]);
    expect(plan.steps).toEqual([]);
    expect(refused).toEqual([
      '`list` on `widgets.example.test` in namespace `shop`',
    ]);
  });

  it('does not restart where more than pods and claims would go', () => {
    const objects = badRollout();
    const { plan, refused } = planWithout(['Secret'], 'restart', [
      ...objects,
      configMap('owned', ownedBy(objects[2])),
    ]);
    expect(plan.steps).toEqual([]);
    expect(refused).toEqual([everyKind]);
  });

  it.each([
    ['group:default/team-a', []],
    ['group:default/team-b', ['`list` on `secrets` in namespace `shop`']],
  ])(
    'takes a release’s labels on trust only for the namespace’s owners (%s)',
    (owner, expected) => {
      const release = helmRelease('web', consentTo('group:default/team-a'));
      const { plan, refused } = planWithout(
        ['Secret'],
        'restart',
        [
          ...badRollout(appliedBy(release)),
          release,
          namespace('shop', consentTo(owner)),
        ],
        undefined,
        teamA,
      );
      expect(refused).toEqual(expected);
      expect(plan.steps.length > 0).toBe(expected.length === 0);
    },
  );

  it('pauses no root, since it cannot see all that the root manages', () => {
    const root = kustomization('apps', inventoried(deployment('web')));
    const { plan, refused } = planWithout(
      ['Secret'],
      'rollback',
      [...badRollout(appliedBy(root)), root],
      { pause: true },
    );
    expect(plan.blockers.map(({ code }) => code)).toContain('cannot-pause');
    expect(refused).toEqual([everyKind]);
  });

  it('purges no Job, and is told of the delete as well', () => {
    const done = job('import', withConditions(condition('Complete', 'True')));
    const { plan, access } = planWithout(['Secret'], 'purge-job', [
      done,
      secret('owned', ownedBy(done)),
    ]);
    expect(plan.steps).toEqual([]);
    const missing = access.filter(
      one => one.verb === 'delete' || one.wasRefused,
    );
    expect(
      notesOnAccess({ action: 'purge-job', cluster: 'prod' }, missing),
    ).toEqual({
      blockers: [
        {
          code: 'missing-access',
          message:
            "The credential for actions in cluster `prod` lacks `delete` on `jobs.batch` and `list` on every kind in namespace `shop`. An administrator can grant that there with the Helm chart's value `actor.actions.purge-job`.",
        },
      ],
      warnings: [],
    });
  });
});
