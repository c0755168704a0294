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
  return { objects: [autoscaler], coverage: [{ ...kind, namespaces: 'all' }] };
}

let write;
let recorder;
const counts = () =>
  [...recorder.history().values()].flat().map(change => change.to);

beforeEach(async () => {
  write = jest.fn();
  recorder = new ReplicaRecorder({ read: async () => [], write });
  await recorder.load();
});

it('keeps 200 changes for a week, and the last one for good', () => {
  for (let n = 1; n <= 250; n++) recorder.note(at(n), n * 1000);
  expect([counts().length, counts()[0]]).toEqual([200, 51]);
  recorder.note(at(250), 8 * DAY);
  expect(counts()).toEqual([250]);
});

it('keeps the history of an autoscaler that cannot be read', () => {
  recorder.note(at(2), 1000);
  recorder.note(
    {
      objects: [],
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
  expect(write.mock.lastCall[0].map(({ change }) => change.to)).toEqual([
    2, 3, 2,
  ]);
});
