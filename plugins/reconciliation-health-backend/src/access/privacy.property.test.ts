import fc from 'fast-check';
import { migratedDatabase } from '../__testUtils__/databases';
import { component, ID } from '../__testUtils__/fixtures';
import {
  appliedBy,
  conditionAt,
  deploymentWith,
  iso,
  manifest,
  MINUTE,
  nodeAt,
  podStatuses,
  releaseAt,
} from '../__testUtils__/manifestsAt';
import { startReaders, userNamed } from '../__testUtils__/startReaders';
import { startScans } from '../__testUtils__/startScans';
import { overviewToCsv } from '../overview/overviewToCsv';

jest.setTimeout(240_000);

/** Each is in the name of its entity, its owner, its namespace and all its objects, and in all that those say. */
const marks = ['alfa', 'bravo', 'delta', 'hotel'];
const another = fc.option(fc.constantFrom(...marks), {
  freq: 2,
  nil: undefined,
});

const state = fc.record({
  pods: fc.constantFrom('runs', 'runs', 'crashes', 'cannotPull'),
  isStalled: fc.boolean(),
  hasBadSource: fc.boolean(),
  isOnLostNode: fc.boolean(),
  dependsOn: another,
  sourceOf: another,
  /** Its workload is installed by that one's release. */
  installedBy: another,
  /** Its Job's pod holds that one's claim. */
  holdsClaimOf: another,
});
const moment = fc.array(state, {
  minLength: marks.length,
  maxLength: marks.length,
});

function objectsOf(mark, given, born, now) {
  const {
    pods,
    isStalled,
    hasBadSource,
    isOnLostNode,
    dependsOn,
    sourceOf = mark,
    installedBy = mark,
    holdsClaimOf,
  } = given;
  const path = (of = mark) => `${of}/${of}-app`;
  const spec = {
    dependsOn: dependsOn && [
      { namespace: dependsOn, name: `${dependsOn}-app` },
    ],
    chart: {
      spec: {
        chart: 'app',
        sourceRef: {
          kind: 'HelmRepository',
          namespace: sourceOf,
          name: `${sourceOf}-app`,
        },
      },
    },
  };
  const waits = dependsOn && dependsOn !== mark;
  const release = releaseAt(
    path(),
    born,
    (isStalled && 'stalled') || (waits && 'waiting') || 'ready',
    {
      spec,
      message: isStalled
        ? `Helm says ${mark}-error`
        : `dependency '${path(dependsOn)}' is not ready`,
    },
  );
  const ready = conditionAt(
    born,
    'Ready',
    hasBadSource ? 'False' : 'True',
    'Failed',
    `${mark}-host is down`,
  );
  const pod = {
    born,
    node: isOnLostNode ? 'node-0' : 'node-1',
    status: podStatuses[pods](born, now, `${mark}-exit`),
  };
  const objects = [
    release,
    manifest('source.toolkit.fluxcd.io/v1', 'HelmRepository', path(), born, {
      status: { observedGeneration: 1, conditions: [ready] },
    }),
    ...deploymentWith(
      path(),
      born,
      [pod],
      appliedBy(releaseAt(path(installedBy), born, 'ready')),
    ),
  ];
  if (!holdsClaimOf) return objects;
  const claimName = `${holdsClaimOf}-data-${marks.indexOf(mark)}`;
  return [
    ...objects,
    manifest(
      'v1',
      'PersistentVolumeClaim',
      `${holdsClaimOf}/${claimName}`,
      born,
      {
        metadata: {
          deletionTimestamp: iso(born),
          finalizers: ['kubernetes.io/pvc-protection'],
        },
        status: { phase: 'Bound' },
      },
    ),
    manifest('v1', 'Pod', `${holdsClaimOf}/${mark}-holder`, born, {
      metadata: { labels: { [ID]: mark } },
      spec: {
        nodeName: 'node-1',
        volumes: [{ name: 'data', persistentVolumeClaim: { claimName } }],
      },
      status: { phase: 'Succeeded' },
    }),
  ];
}

/** By what was asked, all that a user can be told of these entities and of the catalog. */
async function answersTo(user, readers, names) {
  const { overview, causes, incidents, incidentDesk, silenceDesk } = readers;
  const listed = [
    ...(await incidents.list({ limit: 100 }, user)).items,
    ...(await incidents.list({ state: 'ended', limit: 100 }, user)).items,
  ];
  const each = (items, read) => Promise.all(items.map(read));
  return {
    health: await each(names, async name => {
      const health = await readers.healthOf(name, user);
      const holder = (await readers.objectsOf(name)).find(
        ({ ref }) => ref.name === `${name}-holder`,
      );
      return {
        ...health,
        clusters: health.clusters.map(cluster => ({
          ...cluster,
          namespaces: cluster.namespaces?.filter(
            one => one !== holder?.ref.namespace,
          ),
        })),
      };
    }),
    history: await each(names, name => readers.historyOf(name, user)),
    // An entity's own pod may lie in another's namespace.
    objects: await each(names, async name =>
      (
        await readers.objectsOf(name)
      ).filter(({ ref }) => ref.name !== `${name}-holder`),
    ),
    changes: await each(names, readers.changesOf),
    overview: await overview.page({}, user),
    facets: await overview.facets(user),
    csv: overviewToCsv(await overview.all({}, user)),
    causes: await causes.list({ limit: 100 }, user),
    unclaimed: await causes.list({ scope: 'no-entity' }, user),
    listed,
    pages: await each(listed, ({ id }) => incidentDesk.read(id, user)),
    teams: await incidents.teams({}, user),
    silences: await silenceDesk.list(user, { limit: 100 }),
  };
}

/** A filter for a cause that the user was not shown must find nothing, or it would confirm a guess. */
async function expectNoOracle(user, readers, shown, all) {
  const known = new Set(shown.causes.items.map(({ key }) => key));
  for (const { key: cause } of all.causes.items.filter(
    ({ key }) => !known.has(key),
  ))
    expect((await readers.overview.page({ cause }, user)).totals.entities).toBe(
      0,
    );
  const seenCodes = JSON.stringify([shown.history, shown.pages]);
  for (const code of all.facets.code.filter(
    one => !shown.facets.code.includes(one),
  )) {
    expect(
      (await readers.overview.page({ code: [code] }, user)).totals.entities,
    ).toBe(0);
    if (!seenCodes.includes(code))
      expect((await readers.incidents.list({ code: [code] }, user)).total).toBe(
        0,
      );
  }
}

it('tells a user and an owner nothing of an entity that they may not read', async () => {
  const leaksToAdmin = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.array(moment, { minLength: 2, maxLength: 2 }),
      fc.subarray(marks, { minLength: 1, maxLength: 3 }),
      async (moments, hides) => {
        const db = await migratedDatabase('SQLITE_3');
        const born = Date.now() - 60 * MINUTE;
        const entities = marks.map(mark =>
          component(mark, { [ID]: mark }, `group:default/${mark}-team`),
        );
        const contents = { one: undefined };
        const scans = await startScans(db, { contents, entities });
        const readers = startReaders(db, entities, {
          admin: { team: 'platform' },
          ann: { hides },
        });
        const [admin, ann] = ['admin', 'ann'].map(userNamed);
        const visible = marks.filter(mark => !hides.includes(mark));
        const traces = new RegExp(hides.join('|'));
        try {
          for (const states of moments) {
            contents.one = now => [
              nodeAt('node-0', born, 'Unknown'),
              nodeAt('node-1', born),
              ...states.flatMap((given, index) =>
                objectsOf(marks[index], given, born, now),
              ),
            ];
            await scans.pass(2.5, 'one');
            for (const mark of marks) {
              const [{ id: findingId } = {}] = (
                await readers.healthOf(mark, admin)
              ).findings.slice(-1);
              const until = iso(Date.now() + MINUTE);
              if (findingId)
                await readers.findingSilences.put(
                  admin,
                  `component:default/${mark}`,
                  { cluster: 'one', findingId, reason: `Of ${mark}.`, until },
                );
            }
            const [shown, all] = [
              await answersTo(ann, readers, visible),
              await answersTo(admin, readers, visible),
            ];
            for (const [asked, answer] of Object.entries(shown)) {
              expect([asked, JSON.stringify(answer)]).toEqual([
                asked,
                expect.not.stringMatching(traces),
              ]);
              if (traces.test(JSON.stringify(all[asked])))
                leaksToAdmin.add(asked);
            }
            await expectNoOracle(ann, readers, shown, all);
          }
          for (const { to, ...payload } of scans.notifications)
            expect(JSON.stringify(payload)).not.toMatch(
              new RegExp(marks.filter(mark => !to.includes(mark)).join('|')),
            );
        } finally {
          await scans.stop();
          jest.restoreAllMocks();
          await db.destroy();
        }
      },
    ),
    { seed: 14, numRuns: Number(process.env.RUNS ?? 25), endOnFailure: true },
  );
  // There was something to hide in each kind of answer.
  expect([...leaksToAdmin].sort()).toEqual([
    'causes',
    'csv',
    'facets',
    'health',
    'history',
    'listed',
    'overview',
    'pages',
    'silences',
    'teams',
  ]);
});
