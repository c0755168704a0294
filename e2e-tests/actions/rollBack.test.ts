import type { Page, TestInfo } from '@playwright/test';
import { waitFor } from 'reconciliation-health-lab';
import { ActionDialog } from '../pages/ActionDialog';
import { HealthPage } from '../pages/HealthPage';
import { expect, expectAccessibleInEachTheme, test } from '../support';
import {
  application,
  BAD_IMAGE,
  deployWithArgo,
  GOOD_IMAGE,
  revisionsIn,
} from '../support/shipping';

const component = 'healthy-app';
const { ref, good, badImage, crashing } = revisionsIn(component);
/** A pull and a crash are each given some time to pass. */
const SLOWLY = { timeout: 120_000 };

test.beforeEach(() => test.slow());
test.afterEach(async ({ lab }) => {
  for (const object of [application, ref]) {
    await lab.delete(object);
    await waitFor(`${object.kind} to go`, async () => !(await lab.get(object)));
  }
});

async function picture(page: Page, testInfo: TestInfo, name: string) {
  const theme = await page.locator('body').getAttribute('data-theme-mode');
  await page.screenshot({
    path: testInfo.outputPath(`${name}-${theme}.png`),
    fullPage: name === 'tab',
  });
}

async function untilHealthy(health: HealthPage) {
  await expect(
    health.objects
      .filter({ hasText: /^(Application|Deployment) checkout/ })
      .first(),
  ).toContainText(/(Synced|1 of 1 ready.*checkout:1.4.0).*Healthy/, SLOWLY);
  await expect(health.verdict).toContainText('Healthy', SLOWLY);
}

async function expectPreviousLog(page: Page, testInfo: TestInfo) {
  const dialog = new ActionDialog(page);
  await expectAccessibleInEachTheme(dialog.root, async () => {
    await new HealthPage(page)
      .finding('pod.crash-loop')
      .getByRole('button', { name: /^Logs/ })
      .click();
    await expect(
      dialog.root.getByRole('group', { name: 'Previous run of checkout' }),
    ).toContainText('panic: column "<b>total</b>" does not exist');
    await picture(page, testInfo, 'logs');
  });
  await dialog.button('Show events').click();
  await expect(
    dialog.root.getByRole('group', { name: 'Events' }),
  ).toContainText('BackOff');
  await expect(page.locator('body')).not.toContainText(
    /hunter2|(first|second)-value/,
  );
  await dialog.button('Close').click();
}

test('a bad image and a crashing revision are explained and rolled back from the page', async ({
  page,
  lab,
  guest,
}, testInfo) => {
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  const clusterReads: string[] = [];
  page.on('request', request => {
    if (/\/api\/(kubernetes\/|.*\/(logs|events)\?)/.test(request.url()))
      clusterReads.push(request.url());
  });
  async function rollBack(code: string) {
    await expectAccessibleInEachTheme(dialog.root, async () => {
      await health
        .finding(code)
        .getByRole('group', { name: 'Actions' })
        .getByRole('button')
        .first()
        .click();
      await expect(
        dialog.root.getByRole('list', { name: 'Differences' }),
      ).toContainText(`to ${GOOD_IMAGE}`);
      await picture(page, testInfo, `plan-${code}`);
    });
    await expect(dialog.name).toHaveCount(0);
    await dialog.button('Roll back').click();
    await expect(dialog.status).toContainText('Succeeded', SLOWLY);
    await picture(page, testInfo, `done-${code}`);
    await dialog.button('Close').click();
    await untilHealthy(health);
    expect((await lab.get(ref))!.spec.template.spec.containers).toMatchObject(
      good.spec.template.spec.containers,
    );
  }
  await lab.apply(good);
  await health.openTab(component);
  await untilHealthy(health);

  await lab.apply(badImage);
  await expect(health.finding('pod.image-pull')).toContainText(
    `from ${GOOD_IMAGE} to ${BAD_IMAGE}`,
    SLOWLY,
  );
  await expect(
    health.timeline.filter({ hasText: /^.*Rollout/ }).first(),
  ).toContainText(BAD_IMAGE);
  await rollBack('pod.image-pull');

  await lab.apply(crashing);
  await expect(health.finding('pod.crash-loop')).toContainText(
    /checkout:1.4.0 to \S+checkout:1.5.0.*PRICING_MODE/s,
    SLOWLY,
  );
  await expectAccessibleInEachTheme(health.cards, async () => {
    await expect(
      health.objects.filter({ hasText: /^Pod checkout.*restart/ }),
    ).toContainText('Degraded');
    await picture(page, testInfo, 'tab');
  });
  expect(clusterReads).toEqual([]);
  await expectPreviousLog(page, testInfo);
  await rollBack('pod.crash-loop');

  await expect(
    health.timeline.filter({ hasText: /Resolved.*checkout.*keeps crashing/s }),
  ).toHaveCount(1, SLOWLY);
  const incidentsThatAre = async (state: string) => {
    const answer = await guest.fetch(
      `/api/reconciliation-health/incidents?text=${component}&code=pod.crash-loop&state=${state}`,
    );
    return (await answer.json()).items;
  };
  await expect.poll(() => incidentsThatAre('open'), SLOWLY).toEqual([]);
  expect((await incidentsThatAre('ended')).at(0)).toMatchObject({
    state: 'resolved',
  });
});

test('under an Application that heals itself, the page names the commit to revert, and a rollback lasts only with a pause', async ({
  page,
  lab,
}, testInfo) => {
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  lab.git.write('checkout', [good]);
  await deployWithArgo(lab, component);
  await health.openTab(component);
  await untilHealthy(health);

  lab.git.write('checkout', [badImage]);
  await expect(health.finding('pod.image-pull')).toContainText(
    `from ${GOOD_IMAGE} to ${BAD_IMAGE}`,
    SLOWLY,
  );
  const firstBad = (await lab.get(application))!.status.sync.revision.slice(
    0,
    7,
  );
  lab.git.write('checkout', [crashing]);
  const crash = health.finding('pod.crash-loop');
  await expect(crash).toContainText(
    /checkout:1.4.0 to \S+checkout:1.5.0/,
    SLOWLY,
  );
  const secondBad = (await lab.get(application))!.status.sync.revision.slice(
    0,
    7,
  );
  await expect(
    health.timeline.filter({ hasText: 'Sync' }).first(),
  ).toContainText(secondBad);
  await expectPreviousLog(page, testInfo);

  await expectAccessibleInEachTheme(dialog.root, async () => {
    await picture(page, testInfo, 'tab');
    await crash.getByRole('button', { name: /^Roll back/ }).click();
    await expect(dialog.root).toContainText(
      /A rollback would not last.*heals itself.*Revert/s,
    );
    await picture(page, testInfo, 'truth');
  });
  for (const commit of [firstBad, secondBad])
    await expect(dialog.root).toContainText(commit);
  await expect(dialog.button('Roll back')).toHaveCount(0);

  await dialog.choice(/^Pause/).click();
  await dialog.button('Roll back').click();
  await expect(dialog.status).toContainText(
    /Succeeded.*stays paused until you resume it/s,
    SLOWLY,
  );
  await dialog.button('Close').click();
  const paused = health.finding('application.paused');
  await expect(paused).toBeVisible();
  await expect(crash).toHaveCount(0, SLOWLY);
  await expect(health.card('Health')).not.toContainText('incident', SLOWLY);
  await picture(page, testInfo, 'paused');
  expect((await lab.get(ref))!.spec.template.spec.containers[0].image).toBe(
    GOOD_IMAGE,
  );

  lab.git.write('checkout', [good]);
  await paused.getByRole('button', { name: /^Resume/ }).click();
  await dialog.acceptUnknownEffects();
  await picture(page, testInfo, 'resume');
  await dialog.button('Resume').click();
  await expect(dialog.status).toContainText('Succeeded', SLOWLY);
  await dialog.button('Close').click();
  await untilHealthy(health);
  expect((await lab.get(application))!.spec.syncPolicy.automated).toEqual({
    prune: true,
    selfHeal: true,
  });
});
