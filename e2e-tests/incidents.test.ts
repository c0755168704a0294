import { HealthPage } from './pages/HealthPage';
import { expect, expectAccessibleInEachTheme, test } from './support';

const incidents = [
  {
    component: 'failed-teardown',
    verdict: 'Degraded',
    code: 'job.failed',
    detail: /exit code/i,
    card: 'Jobs',
    state: 'Failed',
  },
  {
    component: 'zombie-app',
    verdict: 'Deletion blocked',
    code: 'deletion.claim-held',
    detail: /PersistentVolumeClaim.*Pod/,
    card: 'Deletion',
    state: 'Blocked',
  },
  {
    component: 'stuck-release',
    verdict: 'Degraded',
    code: 'helm-release.missing-rollback-target',
    detail: /HelmRelease/,
    card: 'Releases',
    state: 'No rollback target',
  },
  {
    component: 'unstable-autoscaler',
    verdict: 'Degraded',
    code: 'autoscaler.flapping',
    detail: /ReplicationController consumer up and down/,
    card: 'Autoscalers',
    state: 'Flapping',
  },
];

for (const { component, verdict, code, detail, card, state } of incidents) {
  test(`${component} leads from its overview to ${code}`, async ({ page }) => {
    const health = new HealthPage(page);
    const errors: Error[] = [];
    page.on('pageerror', error => errors.push(error));
    await health.openOverview(component);
    await expect(health.card('Health')).toContainText(code, {
      timeout: 90_000,
    });
    await expect(health.card('Health')).toBeInViewport();

    await page.getByRole('link', { name: 'View details' }).press('Enter');
    await expect(page).toHaveURL(new RegExp(`/${component}/health$`));
    await expect(health.verdict).toContainText(verdict);
    await expect(health.finding(code)).toContainText(detail);
    await expect(health.finding(code)).toContainText(
      /From symptom to cause.+Evidence.+What to do.+/s,
    );
    await expectAccessibleInEachTheme(health.cards, async () => {
      await expect(health.card(card)).toContainText(state);
      await expect(health.card('Timeline')).toContainText(code);
    });
    expect(errors).toEqual([]);
  });
}

test.describe('on a first visit', () => {
  test.use({ signedIn: false });

  test('a guest finds the healthy component, with no finding', async ({
    page,
  }) => {
    const health = new HealthPage(page);
    await page.goto('/');
    await page.getByRole('button', { name: 'Enter as guest' }).click();
    await page.getByRole('link', { name: 'healthy-app' }).click();
    await expect(health.verdict).toContainText('Healthy');

    await page.getByRole('link', { name: 'View details' }).click();
    await expect(health.card('Deletion')).toContainText(
      'Nothing is being deleted',
    );
    await expect(health.verdict).toContainText('Healthy');
    await expect(health.findings).toHaveCount(0);
  });
});

test('the tab fits a window 800 px wide', async ({ page }) => {
  const health = new HealthPage(page);
  await page.setViewportSize({ width: 800, height: 900 });
  await health.openTab('stuck-release');
  await expect(health.findings.first()).toBeVisible();
  for (const name of [
    'Health',
    'Findings',
    'Jobs',
    'Releases',
    'Deletion',
    'Timeline',
  ]) {
    const rightEdge = await health
      .card(name)
      .evaluate(card =>
        Math.max(
          ...Array.from(
            card.querySelectorAll('*'),
            e => e.getBoundingClientRect().right,
          ),
        ),
      );
    expect(rightEdge, name).toBeLessThanOrEqual(800);
  }
});
