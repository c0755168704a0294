import { expect, test } from '../support';

test('the guest cannot borrow the cluster’s credential', async ({ guest }) => {
  const response = await guest.fetch(
    '/api/kubernetes/proxy/api/v1/namespaces',
    { 'Backstage-Kubernetes-Cluster': 'lab' },
  );
  expect(response.status).toBe(403);
});

test('the guest sees a restricted entity, but not its health', async ({
  guest,
}) => {
  const statusOf = async path => (await guest.fetch(`/api/${path}`)).status;
  expect(
    await statusOf('catalog/entities/by-name/component/default/restricted'),
  ).toBe(200);
  expect(
    await statusOf(
      'reconciliation-health/entities/component/default/restricted/health',
    ),
  ).toBe(403);
  expect(
    await statusOf(
      'reconciliation-health/entities/component/default/healthy-app/health',
    ),
  ).toBe(200);
});
