import { finding, jobRef } from '../__testUtils__/fixtures';
import { findingsShownTo } from './operationFindings';

const OURS = 'group:default/team-a';
const THEIRS = 'group:default/team-b';
const owner = { ownershipRefs: [OURS], isAdmin: false };
const both = { ownershipRefs: [OURS, THEIRS], isAdmin: false };
const admin = { ownershipRefs: [], isAdmin: true };
const parent = { group: 'flux', kind: 'Kustomization', name: 'payroll' };

function shownTo(reader, ...findings) {
  const steps = [{ verb: 'wait', ref: parent }];
  return findingsShownTo(reader, {
    mandate: { plan: { removes: [jobRef], steps }, subject: jobRef },
    progress: { findings },
  });
}

const foreign = (rest = {}) =>
  finding('payroll', {
    chain: [jobRef, parent],
    summary: 'payroll is broken.',
    evidence: [{ label: 'Message', text: 'payroll says no' }],
    ...rest,
  });

describe("a finding about another team's object", () => {
  const audience = { finding: [[OURS], [THEIRS]], evidence: [] };

  it('gives way to one that names only our own', () => {
    const shown = shownTo(owner, foreign({ audience }), foreign({ audience }));
    expect(shown).toMatchObject([
      { code: 'operation.cause-withheld', chain: [jobRef], affects: [jobRef] },
    ]);
    expect(JSON.stringify(shown)).not.toMatch(/payroll|team-b/);
  });

  it('is left out if it holds nothing up', () => {
    expect(shownTo(owner, foreign({ audience, severity: 'info' }))).toEqual([]);
  });

  it.each([both, admin])('is whole for %j', reader => {
    expect(shownTo(reader, foreign({ audience }))).toEqual([foreign()]);
  });
});

it('shows a cause of our own, but not evidence that may tell of others', () => {
  const audience = { finding: [[OURS]], evidence: [[THEIRS]] };
  const { evidence } = foreign();
  const shown = shownTo(owner, finding('f', { evidence, audience }));
  expect(shown).toMatchObject([{ summary: 'It failed.' }]);
  expect(JSON.stringify(shown)).not.toContain('payroll');
});

describe('a finding that was stored without its owners', () => {
  it("is shown where it names only the operation's own objects", () => {
    expect(shownTo(owner, finding('f'))).toEqual([finding('f')]);
  });

  it.each([
    ['in its chain', { chain: [jobRef, parent] }],
    ['among those affected', { affects: [parent], affectedCount: 1 }],
    ['that it does not list', { affects: [jobRef], affectedCount: 2 }],
  ])('is for admins where there is another %s', (_, rest) => {
    const stored = finding('f', rest);
    expect(shownTo(both, stored)).toMatchObject([
      { summary: 'The cause may lie with an object that is not yours.' },
    ]);
    expect(shownTo(admin, stored)).toEqual([stored]);
  });
});
