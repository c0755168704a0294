import { slimObject } from 'reconciliation-health-engine';
import { ReplicaRecorder } from './ReplicaRecorder';

const DAY = 86_400_000;
const kind = { group: 'autoscaling', kind: 'HorizontalPodAutoscaler' };

function at(replicas) {
  const autoscaler = slimObject({
    apiVersion: 'autoscaling/v2',
    kind: kind.kind,
    metadata: { name: 'web', namespace: 'a', uid: '1' },
    status: { currentReplicas: replicas, desiredReplicas: replicas },
  });
  return {
    objects: new Map([[autoscaler.key, autoscaler]]),
    coverage: [{ ...kind, namespaces: 'all' }],
  };
}

let write;
let recorder;
function counts(now = 0) {
  recorder.publish(now, true);
  return [...recorder.history.values()].flat().map(change => change.to);
}

beforeEach(async () => {
  write = jest.fn();
  recorder = new ReplicaRecorder({ all: async () => [], write }, 'one');
  await recorder.load();
});

it('keeps 200 changes for a week, and the last one for good', () => {
  for (let n = 1; n <= 250; n++) recorder.note(at(n), n * 1000);
  expect([counts().length, counts()[0]]).toEqual([200, 51]);
  expect(counts(8 * DAY)).toEqual([250]);
});

it('keeps the history of an autoscaler that cannot be read', () => {
  recorder.note(at(2), 1000);
  recorder.note(
    {
      objects: new Map([
        ['autoscaling/HorizontalPodAutoscaler/a/web', undefined],
      ]),
      coverage: [{ ...kind, namespaces: [], reason: 'forbidden' }],
    },
    2000,
  );
  expect(counts()).toEqual([2]);
});

it('saves again what a failed write left out', async () => {
  [2, 3, 2].forEach((replicas, index) => recorder.note(at(replicas), index));
  write.mockRejectedValueOnce(new Error('down'));
  await expect(recorder.save()).rejects.toThrow('down');
  expect([await recorder.save(), await recorder.save()]).toEqual([true, false]);
  expect(
    write.mock.calls[1][0][0].rows.map(({ change }) => JSON.parse(change).to),
  ).toEqual([2, 3, 2]);
});

it('drops the history of an autoscaler that has gone', () => {
  const { objects, coverage } = at(2);
  recorder.note({ objects, coverage }, 1000);
  recorder.note(
    {
      objects: new Map([...objects.keys()].map(key => [key, undefined])),
      coverage,
    },
    2000,
  );
  expect(counts()).toEqual([]);
});
