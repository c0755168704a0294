import { finding, jobRef } from '../../__testUtils__/fixtures';
import { findingsShownTo } from '../../access/operationFindings';
import { describeOperation } from './describeOperation';

const members = [jobRef, { ...jobRef, name: 'other' }];
const webhook = { group: '', kind: 'Service', namespace: 'b', name: 'payroll' };
const operation = {
  heading: {},
  mandate: {
    plan: {
      component: {},
      steps: [],
      removes: members,
      volumes: [],
      warnings: [],
    },
    subject: jobRef,
    acknowledged: [],
  },
  progress: {
    steps: [],
    alarms: [],
    members: members.map(ref => ({ ref, state: 'terminating' })),
    findings: members.map(ref =>
      finding(ref.name, {
        chain: [ref, webhook],
        summary: '`payroll` does not answer.',
        audience: { finding: [['team-b']], evidence: [] },
      }),
    ),
  },
};

it.each([
  ['team-a', 'The cause lies with an object that is not yours.'],
  ['team-b', '`payroll` does not answer.'],
])(
  'tells %s what each member waits for, as far as they may see',
  (team, waitsFor) => {
    const findings = findingsShownTo({ ownershipRefs: [team] }, operation);
    const described = describeOperation(operation, { findings, saved: [] });
    expect(described.members).toEqual(
      members.map(ref => ({ ref, state: 'blocked', waitsFor })),
    );
    expect(JSON.stringify(described).includes('payroll')).toBe(
      team === 'team-b',
    );
  },
);
