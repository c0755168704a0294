import { isDeepStrictEqual } from 'node:util';
import type { Operation } from 'backstage-plugin-reconciliation-health-common';
import { plannableActions } from 'reconciliation-health-engine';
import { keyAt } from '../__testUtils__/memoryCluster/connectTo';
import { newCluster } from '../__testUtils__/memoryCluster/manifests';
import type { MemoryCluster } from '../__testUtils__/memoryCluster/MemoryCluster';
import { isTerminating, keyOf } from '../__testUtils__/memoryCluster/objects';
import { letPass, sleep } from '../__testUtils__/memoryCluster/virtualTime';
import {
  type Fault,
  faultsIn,
  recordMoments,
  type SeenMoment,
} from './__testUtils__/faults';
import { customResources } from './__testUtils__/grants';
import { dataIn, leftBehind, stateOfData } from './__testUtils__/leftBehind';
import { MemoryBackend, useMemoryBackend } from './__testUtils__/MemoryBackend';
import { type Scenario, scenarios } from './__testUtils__/scenarios';

/** Longer than a Kustomization's interval, so that whatever would come back has. */
const AFTERMATH_SECONDS = 700;
const LONGEST_REFUSAL_OF_CANCEL_MS = 30 * 60_000;
const LATE_WRITE_MS = 50_000;
const HOLD = 'example.test/hold';

interface Run {
  operation: Operation;
  backend: MemoryBackend;
  cancelRefusedForMs: number;
}

useMemoryBackend();

async function runWith(
  fault: Fault,
  backend: MemoryBackend,
  scenario: Scenario,
  expected: SeenMoment[],
): Promise<Run> {
  const run: Omit<Run, 'operation'> = { backend, cancelRefusedForMs: 0 };
  const { cluster } = backend;
  let askedAt: number | undefined;
  let isCancelled = false;
  const cancel = async () => {
    askedAt ??= Date.now();
    run.cancelRefusedForMs = Date.now() - askedAt;
    isCancelled = await backend.cancel();
  };

  let count = 0;
  let struckAt;
  backend.onMoment = async ({ at, write }) => {
    if (count++ !== fault.moment) return;
    struckAt = at;
    if (fault.kind === 'refusal') backend.forbidden.add(write!.split('?')[0]);
    else if (fault.kind === 'crash') await backend.crash();
    else if (fault.kind === 'late write') {
      backend.nextWriteDelayMs = LATE_WRITE_MS;
      await cancel();
    } else if (fault.kind === 'hold') {
      cluster.setFinalizer(
        cluster.get(keyAt(write!.split(' ')[1])),
        HOLD,
        true,
      );
      askedAt = Date.now();
    } else await cancel();
    // Between two steps, the runner gets the time to pass the request on.
    if (fault.kind === 'cancel' && at === 'saved')
      await sleep(1).then(() => sleep(1));
  };
  if (fault.moment < 0) await cancel();

  const operation = await backend.run(async (...state) => {
    if (askedAt === undefined) scenario.meanwhile?.(...state);
    else if (!isCancelled) await cancel();
  });
  expect({ fault: fault.name, struckAt }).toEqual({
    fault: fault.name,
    struckAt: expected[fault.moment]?.at,
  });
  for (const object of cluster.list())
    cluster.setFinalizer(object, HOLD, false);
  letPass(cluster, AFTERMATH_SECONDS);
  return { ...run, operation };
}

function missedGoals(
  { goal, data, isReached }: Scenario,
  before: MemoryCluster,
  after: MemoryCluster,
): string[] {
  const fateOf = (key: string) => {
    if (!after.get(key)) return 'gone';
    if (isTerminating(after.get(key))) return 'terminating';
    return after.find(before.get(key)) ? 'same' : 'new';
  };
  const states = dataIn(before).map(one => stateOfData(after, one));
  return [
    ...Object.keys(goal)
      .filter(key => fateOf(key) !== goal[key])
      .map(key => `${key} is ${fateOf(key)}`),
    ...(`${states}` === `${data}` ? [] : [`the data is ${states}`]),
    ...(isReached?.(after) ?? true ? [] : ['its goal does not hold']),
  ];
}

function unreported(
  { operation, backend }: Run,
  scenario: Scenario,
  before: MemoryCluster,
): string[] {
  const named = operation.findings
    .filter(({ code, advice }) => code === 'operation.unfinished' && advice)
    .flatMap(({ chain, affects }) => [...chain, ...affects].map(keyOf));
  const { cluster, forbidden } = backend;
  const isPastReturn = before
    .list()
    .some(
      object =>
        !cluster.find(object) ||
        cluster.find(object).spec?.deleting ||
        !isDeepStrictEqual(
          cluster.find(object).spec?.template,
          object.spec?.template,
        ),
    );
  const refused = [...forbidden].map(write => keyAt(write.split(' ')[1]));
  return leftBehind(before, cluster, scenario).flatMap(({ key, what }) => {
    if (
      !isPastReturn &&
      !refused.includes(key) &&
      !scenario.staysIfStopped?.test(what)
    )
      return `${key} ${what}, though it could be restored`;
    return named.includes(key) ? [] : `${key} ${what}, and no finding names it`;
  });
}

/** All that is wrong with how a run ended. */
function judge(
  run: Run,
  fault: Fault,
  scenario: Scenario,
  before: MemoryCluster,
  clean: MemoryCluster,
): string[] {
  const { state } = run.operation;
  const { cluster, errors } = run.backend;
  const mayDestroy = state === 'succeeded' ? clean.destroyed : [];
  const runsOf = ({ jobRuns }: MemoryCluster, job: string) =>
    jobRuns.filter(one => one === job).length;
  return [
    ...errors,
    state === 'running' && 'it never ends',
    state !== 'succeeded' && fault.kind === 'crash' && 'it does not succeed',
    state === 'failed' &&
      /cancel|late write/.test(fault.kind) &&
      'nothing was refused, yet it fails',
    run.cancelRefusedForMs > LONGEST_REFUSAL_OF_CANCEL_MS &&
      'it refuses to be cancelled for too long',
    ...cluster.destroyed
      .filter(key => !mayDestroy.includes(key))
      .map(key => `${key} is destroyed`),
    ...[...new Set(cluster.jobRuns)]
      .filter(job => runsOf(cluster, job) > runsOf(clean, job))
      .map(job => `${job} ran too often`),
    ...before
      .list()
      .filter(one => clean.find(one) && !cluster.find(one))
      .map(one => `${keyOf(one)} has gone`),
    ...(state === 'succeeded'
      ? missedGoals(scenario, before, cluster)
      : unreported(run, scenario, before)),
  ].filter(Boolean) as string[];
}

/** The cancel is known before the write would go out, so only the way back may still send it. */
async function countsAsSent(
  { backend }: Run,
  { step, moment: from }: Fault,
  moments: SeenMoment[],
) {
  const { write } = moments.slice(from).find(({ at }) => at === 'sending')!;
  const isSame = (one?: string) => one === write;
  const sentBefore = moments
    .slice(0, from)
    .filter(({ at }) => at === 'sent')
    .map(moment => moment.write);
  const wasSent =
    backend.writes.filter(isSame).length > sentBefore.filter(isSame).length;
  return !wasSent && (await backend.writeStateOf(step!)) !== 'unsent';
}

/** A refused list blocks a plan by itself, an Event holds nothing up, and a custom object can be listed by its name. */
const isForeseen = (asked: string) =>
  !/^list | events$/.test(asked) &&
  !customResources.some(one => asked === `get ${one}`);

describe.each(plannableActions)('%s', action => {
  it('has a scenario', () => {
    expect(scenarios[action]?.length).toBeGreaterThan(0);
  });

  it.each(scenarios[action] ?? [])(
    '$name: ends well after a refusal, a cancel or a crash at each step',
    async scenario => {
      const setUp = await MemoryBackend.start(newCluster());
      const target = await scenario.arrange(setUp.cluster, setUp);
      const arranged = await setUp.freeze();
      const planWith = (backend: MemoryBackend, revoked?: string) =>
        Object.assign(backend, {
          revoked,
          furtherGrants: scenario.grants ?? [],
        }).plan(action, target, scenario.options);
      const plan = await planWith(setUp);
      expect(plan.blockers).toEqual([]);
      await setUp.confirm(plan);
      const before = setUp.cluster;
      const restart = await setUp.freeze();

      const clean = await restart();
      const moments = recordMoments(clean);
      const operation = await clean.run(scenario.meanwhile);
      letPass(clean.cluster, AFTERMATH_SECONDS);
      expect(`${operation.state}: ${operation.outcome}`).toMatch(/^succeeded/);
      expect(missedGoals(scenario, before, before)).not.toEqual([]);
      expect(missedGoals(scenario, before, clean.cluster)).toEqual([]);
      expect(clean.cluster.freedUnretained).toEqual([]);
      expect(clean.errors).toEqual([]);

      const complaints: string[] = [];
      const asked = new Set(clean.asked);
      const faults = faultsIn(moments, operation);
      for (const fault of faults) {
        const run = await runWith(fault, await restart(), scenario, moments);
        run.backend.asked.forEach(one => asked.add(one));
        const wrongs = judge(run, fault, scenario, before, clean.cluster);
        if (
          fault.kind === 'late cancel' &&
          (await countsAsSent(run, fault, moments))
        )
          wrongs.push('its write counts as sent');
        if (wrongs.length > 0)
          complaints.push(
            `${fault.name}: ${run.operation.state} (${
              run.operation.outcome
            }), but ${wrongs.join('; ')}`,
          );
      }
      for (const revoked of [...asked].filter(isForeseen)) {
        const { blockers, warnings } = await planWith(
          await arranged(),
          revoked,
        );
        const [verb, resource] = revoked.split(' ');
        const isNamed = [...blockers, ...warnings].some(({ message }) =>
          message.includes(`\`${verb}\` on \`${resource}`),
        );
        if (!isNamed) complaints.push(`no plan says that it lacks ${revoked}`);
      }
      expect(complaints).toEqual([]);
      expect(faults.map(({ kind }) => kind)).toEqual(
        expect.arrayContaining([
          'refusal',
          'cancel',
          'late cancel',
          'late write',
          'crash',
        ]),
      );
    },
    120_000,
  );
});
