import { groupGrants } from './groupGrants';

it('puts the widest grants first, and leaves out a group without actions', () => {
  expect(
    groupGrants([
      { action: 'decommission', allowed: 'nowhere' },
      { action: 'restart', allowed: 'everywhere' },
      { action: 'rollback', allowed: 'nowhere' },
    ]),
  ).toEqual([
    { title: 'Allowed everywhere', actions: ['restart'] },
    { title: 'Not allowed', actions: ['decommission', 'rollback'] },
  ]);
});
