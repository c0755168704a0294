import { auditRecordOf } from './auditRecordOf';

const ref = (kind, name) => ({ group: '', kind, name, uid: name });
const [web, api, volume] = [
  ref('Deployment', 'web'),
  ref('Deployment', 'api'),
  ref('PersistentVolume', 'pv'),
];
const DISK = 'east:PersistentVolume/pv';

function recordOf(
  state,
  {
    write = undefined,
    gone = [],
    fate = 'kept',
    alarms = [],
    step = 'done',
    attempts = [],
  },
) {
  const { removed, mayHaveGone, dataKept, dataDestroyed, dataUnknown } =
    auditRecordOf({
      heading: { id: 'a', action: 'decommission', cluster: 'east' },
      mandate: {
        acknowledged: [],
        plan: {
          removes: [web, api],
          volumes: [{ volume, fate }],
          steps: [{ verb: 'delete', ref: web }],
        },
      },
      progress: {
        steps: [{ state: step, write, attempts }],
        alarms,
        members: gone.map(one => ({ ref: one, state: 'gone' })),
      },
      conclusion: { state },
    });
  return Object.fromEntries(
    Object.entries({
      removed,
      mayHaveGone,
      dataKept,
      dataDestroyed,
      dataUnknown,
    }).filter(([, names]) => names.length > 0),
  );
}

const [WEB, API] = ['east:Deployment/web', 'east:Deployment/api'];

it.each([
  ['a success', 'succeeded', {}, { removed: [WEB, API], dataKept: [DISK] }],
  ['a refused delete', 'failed', { write: 'refused' }, {}],
  ['what another deleted', 'cancelled', { gone: [web] }, {}],
  [
    'a removal that stopped',
    'failed',
    { write: 'applied', gone: [web] },
    { removed: [WEB], mayHaveGone: [API], dataKept: [DISK] },
  ],
  [
    'lost retention',
    'succeeded',
    { alarms: [{ code: 'retention-lost', ref: volume }] },
    { removed: [WEB, API], dataUnknown: [DISK] },
  ],
  [
    'a teardown that failed',
    'failed',
    { attempts: [{}], fate: 'unknown' },
    { dataUnknown: [DISK] },
  ],
  [
    'a purge',
    'succeeded',
    { fate: 'destroyed' },
    { removed: [WEB, API], dataDestroyed: [DISK] },
  ],
  [
    'a purge that came too late',
    'succeeded',
    { fate: 'destroyed', step: 'skipped' },
    { removed: [WEB, API], dataUnknown: [DISK] },
  ],
  [
    'a purge without an answer',
    'unknown',
    { fate: 'destroyed', write: 'in-doubt' },
    { mayHaveGone: [WEB, API], dataUnknown: [DISK] },
  ],
])('claims only what is proven of %s', (_, state, progress, expected) => {
  expect(recordOf(state, progress)).toEqual(expected);
});
