import { evaluate, refKey, slimObject } from 'reconciliation-health-engine';
import { finding, jobRef } from '../../__testUtils__/fixtures';
import { whyUnverifiable } from './whyUnverifiable';

const podRef = { group: '', kind: 'Pod', namespace: 'a', name: 'p' };
const job = slimObject({
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata: jobRef,
});
const gap = ({ group, kind }, namespaces = []) => ({
  group,
  kind,
  namespaces,
  reason: 'forbidden',
});

it.each([
  ['everything was read', [job], [], [], false],
  ['its pod cannot be read', [job], [gap(podRef)], [], true],
  ['nothing of it can be read', [], [gap(podRef), gap(jobRef)], [], true],
  ['pods are read only elsewhere', [job], [gap(podRef, ['b'])], [], true],
  ['pods are read in its namespace', [job], [gap(podRef, ['a'])], [], false],
  ['its pod cannot be read but its Job is gone', [], [gap(podRef)], [], false],
  [
    'an unrelated kind cannot be read',
    [job],
    [gap({ group: '', kind: 'Node' })],
    [],
    false,
  ],
  [
    'a rule failed on its Job',
    [job],
    [],
    [{ rule: 'r', ref: jobRef, message: 'm' }],
    true,
  ],
])(
  'a finding that vanished while %s',
  (_, objects, coverage, ruleErrors, staysOpen) => {
    const { context } = evaluate({ objects, coverage }, { now: new Date() });
    const errorsOn = key => ruleErrors.filter(({ ref }) => refKey(ref) === key);
    const why = whyUnverifiable(finding('f', { chain: [jobRef, podRef] }), {
      context,
      errorsOn,
    });
    expect(why !== undefined).toBe(staysOpen);
  },
);
