import { podScript } from 'reconciliation-health-lab';
import { HealthPage } from './pages/HealthPage';
import { expect, test } from './support';

const message = '<img src=x onerror="alert(1)"> **bold** [link](/settings)';
const job = {
  apiVersion: 'batch/v1',
  kind: 'Job',
  namespace: 'healthy-app',
  name: 'report',
};

test.afterEach(({ lab }) => lab.delete(job));

test('a Job that fails appears on an open page, and goes with it', async ({
  page,
  lab,
  context,
}) => {
  const health = new HealthPage(page);
  let loads = 0;
  let signals = 0;
  page.on('load', () => loads++);
  page.on('websocket', socket =>
    socket.on('framereceived', ({ payload }) => {
      if (payload.includes('reconciliation-health:changed')) signals++;
    }),
  );
  await health.openTab('healthy-app');
  await expect(health.verdict).toContainText('Healthy');

  await lab.apply({
    apiVersion: job.apiVersion,
    kind: job.kind,
    metadata: {
      namespace: job.namespace,
      name: job.name,
      labels: { 'backstage.io/kubernetes-id': 'healthy-app' },
    },
    spec: {
      backoffLimit: 0,
      template: {
        metadata: {
          annotations: podScript({
            'exit-code': 42,
            'termination-message': message,
          }),
        },
        spec: {
          restartPolicy: 'Never',
          containers: [{ name: 'report', image: 'report:1' }],
        },
      },
    },
  });

  const finding = health.finding('job.failed');
  await expect(finding).toContainText('42');
  await expect(finding).toContainText(message);
  await expect(finding.locator('img, a')).toHaveText([
    'job.failed',
    'incident',
  ]);
  await expect(health.verdict).toContainText('Degraded');
  await expect(health.card('Jobs')).toContainText(/report\s*Failed/);

  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await finding
    .getByRole('button', { name: /^Copy .*message/i })
    .press('Enter');
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe(message);

  await lab.delete(job);
  await expect(health.verdict).toContainText('Healthy');
  await expect(health.findings).toHaveCount(0);
  expect(loads).toBe(1);
  expect(signals).toBeGreaterThan(0);
});
