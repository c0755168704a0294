import { formatDiagnosis } from './formatDiagnosis';
import { printableJson } from './printable';

const ref = (kind, name) => ({ group: '', kind, namespace: 'shop', name });
const claim = ref('PersistentVolumeClaim', 'models');
const finding = {
  code: 'deletion.claim-held',
  severity: 'critical',
  chain: [claim, ref('Pod', 'train')],
  summary: 'The claim is held.',
  evidence: [
    { label: 'Policy', text: 'Delete' },
    { label: 'Output', text: 'one\n  two\n', preformatted: true },
  ],
  advice: 'Keep the volume first.',
  affectedCount: 2,
};
const diagnosis = {
  objects: [{ ref: claim, health: 'deleting' }],
  findings: [
    {
      ...finding,
      code: 'note',
      severity: 'info',
      chain: [],
      evidence: [],
      affectedCount: 1,
    },
    finding,
  ],
  deletions: [
    {
      root: claim,
      phase: 'blocked',
      counts: { total: 1, gone: 0 },
      remaining: [{ ref: claim, state: 'blocked', waitsFor: 'A pod.' }],
    },
  ],
  notChecked: ['Node', 'Job'].map(kind => ({
    kind,
    reason: 'Not in the input.',
  })),
};

describe('formatDiagnosis', () => {
  it('puts the worst first, then deletions and gaps', () => {
    expect(formatDiagnosis(diagnosis, { colour: false }))
      .toBe(`CRITICAL deletion.claim-held, affects 2 objects
  The claim is held.
  From symptom to cause
    PersistentVolumeClaim/shop/models
    -> Pod/shop/train
  Evidence
    Policy: Delete
    Output:
      one
        two
  What to do
    Keep the volume first.

INFO note
  The claim is held.
  What to do
    Keep the volume first.

DELETION PersistentVolumeClaim/shop/models: blocked, 1 object left
  PersistentVolumeClaim/shop/models (blocked)
    A pod.

NOT CHECKED
  Node, Job: Not in the input.

1 finding at warning or above. 1 object: 1 deleting.
`);
  });

  it('colours on request', () => {
    expect(formatDiagnosis(diagnosis, { colour: true })).toContain('\x1b[31m');
  });

  it.each(['\x1b', '\r', '\x07', '\x9b', '\u202e'])(
    'spells out %j from the cluster',
    character => {
      const text = `a${character}b`;
      const odd = {
        ...diagnosis,
        findings: [
          {
            ...finding,
            summary: text,
            advice: text,
            since: text,
            chain: [ref('Pod', text)],
            evidence: [{ label: text, text, preformatted: true }],
          },
        ],
        deletions: [{ ...diagnosis.deletions[0], root: ref('Pod', text) }],
        notChecked: [{ kind: text, reason: text }],
      };
      expect(formatDiagnosis(odd, { colour: false })).not.toContain(character);
      expect(printableJson(odd)).not.toContain(character);
      expect(JSON.parse(printableJson(odd))).toEqual(odd);
    },
  );
});
