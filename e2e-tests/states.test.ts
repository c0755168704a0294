import { HealthPage } from './pages/HealthPage';
import { OverviewPage } from './pages/OverviewPage';
import { expect, expectAccessibleInEachTheme, test } from './support';

const healthRoute = '**/api/reconciliation-health/entities/**/health';

test('a component without an annotation is told which to add', async ({
  page,
}) => {
  const health = new HealthPage(page);
  await health.openOverview('no-annotation');
  await expect(health.verdict).toContainText('Not linked to a cluster');
  await page.getByRole('link', { name: 'How to fix it' }).click();
  await expectAccessibleInEachTheme(health.cards, async () => {
    await expect(health.card('How to fix it')).toContainText(
      'annotations: backstage.io/kubernetes-id: "no-annotation"',
    );
  });
});

test('a component that matches nothing is told what was sought', async ({
  page,
}) => {
  const health = new HealthPage(page);
  await health.openTab('nothing-matched');
  await expect(health.verdict).toContainText('Nothing matched');
  await expect(health.card('How to fix it')).toContainText(
    'backstage.io/kubernetes-id=nothing-matched',
  );
  await expect(health.card('How to fix it')).toContainText(
    'labels: backstage.io/kubernetes-id: "nothing-matched"',
  );
});

test('a user without the permission is told so', async ({ page }) => {
  const health = new HealthPage(page);
  await health.openTab('restricted');
  await expectAccessibleInEachTheme(health.cards, async () => {
    await expect(health.verdict).toContainText('No access');
  });
  await expect(health.card('Jobs')).toHaveCount(0);
});

test('healthy is not claimed while the backend cannot be reached', async ({
  page,
}) => {
  const health = new HealthPage(page);
  await page.clock.install();
  await health.openTab('healthy-app');
  await expect(health.verdict).toContainText('Healthy');

  await page.route(healthRoute, route => route.abort());
  await page.clock.runFor(31_000);
  await expect(health.verdict).toContainText('Out of date');
  await expect(health.card('Jobs')).toBeVisible();

  await health
    .card('Health')
    .getByRole('button', { name: 'Try again' })
    .click();
  await page.unroute(healthRoute);
  await expect(health.verdict).toContainText('Healthy');
});

test('another entity never shows the answer of the one before', async ({
  page,
}) => {
  const health = new HealthPage(page);
  await health.openOverview('failed-teardown');
  await expect(health.verdict).toContainText('Degraded');

  await page.route(healthRoute, () => {});
  await page
    .getByRole('link', { name: 'Catalog', exact: true })
    .first()
    .click();
  await page.getByRole('link', { name: 'healthy-app' }).click();
  await expect(
    page.getByRole('progressbar', { name: 'Loading health' }),
  ).toBeVisible();
  await expect(health.verdict).toHaveCount(0);
});

// A real cluster takes minutes to count as stale, so the backend's answer is aged on its way.
test('a stale cluster shows its last observation, and why', async ({
  page,
}) => {
  const health = new HealthPage(page);
  await page.route(healthRoute, async route => {
    const answer = await (await route.fetch()).json();
    Object.assign(answer.clusters[0], {
      stale: true,
      observedAt: new Date(Date.now() - 10 * 60_000).toISOString(),
      error: 'connection refused',
    });
    await route.fulfill({ json: { ...answer, health: 'unknown' } });
  });
  await health.openTab('healthy-app');
  await expectAccessibleInEachTheme(health.cards, async () => {
    await expect(health.verdict).toContainText('Unknown');
  });
  await expect(health.card('Health')).toContainText(
    /Cluster lab was last observed 10 minutes ago\s*connection refused/,
  );
});

// The lab's role grants every kind, so the gap is added to the backend's answer.
test('a kind that the role does not grant is noted beside the verdict', async ({
  page,
}) => {
  const health = new HealthPage(page);
  await page.route(healthRoute, async route => {
    const answer = await (await route.fetch()).json();
    answer.clusters[0].notChecked.push({
      group: 'cert-manager.io',
      kind: 'Certificate',
      reason: 'Forbidden.',
      needed: false,
    });
    await route.fulfill({ json: answer });
  });
  await health.openTab('healthy-app');
  await expectAccessibleInEachTheme(health.cards, async () => {
    await expect(health.verdict).toContainText('Healthy');
    await page
      .getByText(
        '1 kind not checked in cluster lab, so trouble in them does not show here',
      )
      .click();
    await expect(page.getByText('Forbidden.')).toBeVisible();
  });
});

test('a missing cluster is named, with the way out', async ({ page }) => {
  const missing = {
    name: 'prod-us',
    missing: true,
    stale: true,
    error: 'If it is gone, set exclude: true.',
  };
  await page.route(
    /\/api\/reconciliation-health\/(entities\/.*\/health|clusters)$/,
    async route => {
      const { clusters, items, ...rest } = await (await route.fetch()).json();
      const withMissing = all => all && [...all, { ...all[0], ...missing }];
      await route.fulfill({
        json: {
          ...rest,
          health: 'unknown',
          clusters: withMissing(clusters),
          items: withMissing(items),
        },
      });
    },
  );

  const health = new HealthPage(page);
  await health.openTab('healthy-app');
  await expectAccessibleInEachTheme(health.card('Health'), async () => {
    await expect(health.verdict).toContainText(
      'A cluster that could hold its objects is missing.',
    );
    await expect(health.card('Health')).toContainText(
      `Cluster prod-us is missing${missing.error}`,
    );
  });

  const overview = new OverviewPage(page);
  await overview.open();
  await page.getByRole('link', { name: 'Scan status' }).click();
  await expect(overview.card('Scan status')).toContainText(
    /prod-usMissing.*Check the set-up/,
  );
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});

test('a list that was cut short says what it leaves out', async ({ page }) => {
  const amend = (url, change) =>
    page.route(url, async route => {
      const response = await route.fetch();
      await route.fulfill({ json: change(await response.json()) });
    });
  await amend(healthRoute, answer => ({
    ...answer,
    findingsOmitted: 1200,
    clusters: answer.clusters.map(one => ({ ...one, omitted: { jobs: 31 } })),
  }));
  await amend(/\/(overview\/trend|incidents\/teams)(\?|$)/, answer => ({
    ...answer,
    completeSince: '2026-03-05T12:00:00Z',
  }));
  await amend(/\/incidents\/(?!teams)[^/?]+$/, answer => ({
    ...answer,
    omitted: { sufferers: 40, explanations: 1 },
    hasOlderOperations: true,
  }));

  const health = new HealthPage(page);
  await health.openTab('failed-teardown');
  await expectAccessibleInEachTheme(health.cards, async () => {
    await expect(health.card('Findings')).toContainText(
      '1,200 more findings are left out.',
    );
    await expect(health.card('Jobs')).toContainText(
      '31 more Jobs are left out.',
    );
  });

  await health
    .finding('job.failed')
    .getByRole('link', { name: /^incident/ })
    .click();
  await expectAccessibleInEachTheme(health.cards, async () => {
    await expect(health.card('Who suffers')).toContainText(
      '40 more components are left out.',
    );
    await expect(health.card('What happened')).toContainText(
      /1 more explanation is left out.*Older operations are left out/,
    );
    await expect(health.card('What happened')).not.toContainText(
      'First explained',
    );
  });

  const overview = new OverviewPage(page);
  await overview.open();
  for (const [view, card] of [
    ['Components', 'Trend'],
    ['Incidents', 'By team'],
  ]) {
    await overview.show(view);
    await expectAccessibleInEachTheme(overview.card(card), async () => {
      await expect(overview.card(card)).toContainText(
        /What ended before .*2026.* is left out/,
      );
    });
  }
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});
