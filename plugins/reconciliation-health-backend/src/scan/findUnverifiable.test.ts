import { refKey } from 'reconciliation-health-engine';
import { finding, jobRef } from '../__testUtils__/fixtures';
import { findUnverifiable } from './findUnverifiable';

const podRef = { group: '', kind: 'Pod', namespace: 'a', name: 'p' };
const job = { ...jobRef, key: refKey(jobRef) };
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
    const vanished = [finding('f', { chain: [jobRef, podRef] })];
    expect(
      findUnverifiable(vanished, { objects, coverage }, ruleErrors).has('f'),
    ).toBe(staysOpen);
  },
);
