import { HealthPage } from './pages/HealthPage';
import { expect, test } from './support';

const causes = {
  'the selector that no node satisfies': [
    /dedicated=processing/,
    /kubernetes\.io\/os=linux/,
  ],
  'the misspelt image': [/dashbaord/],
  'the failing init container': [/inject-secrets/, /workflows\/database/],
  'the dangling Service address': [/CALLBACK_URL/, /engine-callbacks/],
  'the failed patch test': [/Kustomization/, /env\/0\/name/],
  'the dispatcher’s log line': [/run 4711: create k8s job: unknown service/],
};

test('unschedulable-jobs shows each of its causes once', async ({ page }) => {
  // Some causes are reported only after a grace period of minutes.
  test.setTimeout(240_000);
  const health = new HealthPage(page);
  await health.openTab('unschedulable-jobs');
  await expect(health.verdict).toContainText('Degraded', { timeout: 90_000 });

  const closed = health
    .card('Findings')
    .getByRole('button', { name: /^Details of/, expanded: false });
  await expect(async () => {
    while ((await closed.count()) > 0) await closed.first().click();
    for (const [cause, words] of Object.entries(causes)) {
      const matching = words.reduce(
        (findings, hasText) => findings.filter({ hasText }),
        health.findings,
      );
      expect(await matching.count(), cause).toBe(1);
    }
  }).toPass({ timeout: 150_000, intervals: [1_000] });
  await expect(health.findings).toHaveCount(Object.keys(causes).length);
});
