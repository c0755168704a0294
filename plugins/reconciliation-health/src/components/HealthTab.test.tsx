import type {
  EntityClusterHealth,
  EntityHealth,
} from 'backstage-plugin-reconciliation-health-common';
import { act, screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import {
  answer,
  cluster,
  finding,
  minutesAgo,
  ref,
} from '../__testUtils__/answers';
import { refusal } from '../__testUtils__/backend';
import { renderForEntity } from '../__testUtils__/renderForEntity';
import { POLL_MS } from '../api/LiveQuery';
import { HealthTab } from './HealthTab';

const show = (health: EntityHealth) =>
  renderForEntity(<HealthTab />, async () => health);
const card = (name: string) => screen.getByRole('region', { name });
const unknown = (overrides: Partial<EntityClusterHealth>) =>
  answer({
    health: 'unknown',
    clusters: [cluster({ health: 'unknown', ...overrides })],
  });
const unselected = (selection: EntityHealth['selection']) =>
  answer({ health: 'unknown', clusters: [], selection });
const decommissioned = cluster({
  health: 'deleting',
  deletion: { ...cluster().deletion, phase: 'deleted', whole: true },
});
const job = {
  ref: ref('Job', 'seed'),
  phase: 'complete' as const,
  detail: 'It completed.',
  succeeded: 1,
  failed: 0,
};

describe('HealthTab', () => {
  afterEach(() => jest.useRealTimers());

  it.each([
    ['healthy', answer(), /^Healthy/, 'No Jobs.'],
    [
      'pending',
      answer({ selection: { state: 'pending', consentRequired: false } }),
      /^Waiting for the first scan/,
      'update by itself',
    ],
    [
      'a cluster not read yet',
      unknown({ observedAt: null, stale: true, objectCount: 0 }),
      /^Waiting for the first scan/,
      'Cluster east',
    ],
    [
      'stale',
      unknown({ stale: true, observedAt: minutesAgo(7), error: 'timed out' }),
      /^Unknown/,
      'Cluster east was last observed 7 minutes agotimed out',
    ],
    [
      'never reached',
      unknown({
        stale: true,
        observedAt: null,
        objectCount: 0,
        error: 'refused',
      }),
      /^Unknown/,
      'Cluster east has never been readrefused',
    ],
    [
      'not scannable',
      unknown({
        scannable: false,
        observedAt: null,
        objectCount: 0,
        error: 'per-user auth',
      }),
      /^Unknown.*cannot be scanned/,
      'Cluster east cannot be scannedper-user auth',
    ],
    [
      'healthy in one cluster, beside one that is not scannable',
      answer({
        health: 'unknown',
        clusters: [
          cluster(),
          cluster({
            name: 'west',
            scannable: false,
            stale: true,
            observedAt: null,
            objectCount: 0,
          }),
        ],
      }),
      /^Unknown.*cannot be scanned/,
      /east.*Healthy.*westNot scanned/,
    ],
    [
      'kinds not checked',
      unknown({
        notChecked: [{ kind: 'Job', reason: 'forbidden', needed: true }],
      }),
      /could not be read/,
      /Job: forbidden.*Jobs could not be checked/,
    ],
    [
      'a gap that does not matter',
      answer({
        clusters: [
          cluster({
            notChecked: [{ kind: 'Node', reason: 'forbidden', needed: false }],
          }),
        ],
      }),
      /^Healthy/,
      '1 kind not checked in cluster east',
    ],
    [
      'no annotation',
      unselected({ state: 'no-annotation' }),
      /^Not linked/,
      'annotations: backstage.io/kubernetes-id: "shop"',
    ],
    [
      'an invalid selector',
      unselected({ state: 'invalid', message: 'Unclosed ( in `a in (b`' }),
      /^Invalid annotation/,
      'Unclosed ( in a in (b',
    ],
    [
      'no cluster',
      answer({ health: 'unknown', clusters: [] }),
      /^No cluster/,
      'reconciliationHealth.clusters',
    ],
    [
      'nothing matched',
      unknown({ objectCount: 0 }),
      /^Nothing matched/,
      /labelled backstage.io\/kubernetes-id=shop.*labels: backstage.io\/kubernetes-id: "shop"/,
    ],
    [
      'nothing matched without consent',
      {
        ...unknown({ objectCount: 0 }),
        selection: { state: 'selected' as const, consentRequired: true },
      },
      /^Nothing matched/,
      'reconciliation-health/owners',
    ],
    [
      'decommissioned, with its namespace left',
      answer({ health: 'deleting', clusters: [decommissioned] }),
      /^DeletedIts workloads are gone/,
      'Decommission',
    ],
    [
      'decommissioned in one cluster of two',
      answer({
        health: 'deleting',
        clusters: [decommissioned, cluster({ name: 'west' })],
      }),
      /^Deleted in some clusters/,
      'west',
    ],
    [
      'decommissioned, with objects outside its clusters',
      answer({
        health: 'deleting',
        clusters: [decommissioned],
        elsewhere: [{ cluster: 'west', objectCount: 2 }],
      }),
      /^Deleted in some clusters/,
      'Cluster west has 2 objects that match',
    ],
    [
      'decommissioned, beside a cluster that was never listed',
      answer({
        health: 'deleting',
        clusters: [
          decommissioned,
          cluster({
            name: 'west',
            missing: true,
            scannable: false,
            stale: true,
            observedAt: null,
            objectCount: 0,
            error: 'Exclude it.',
          }),
        ],
      }),
      /^Unknown.*is missing/,
      'Cluster west is missingExclude it.',
    ],
    [
      'no dependency on a cluster',
      unselected({
        state: 'selected',
        consentRequired: false,
        whyNoCluster: 'Add `dependsOn`.',
      }),
      /^No cluster to look inThis entity is not tied/,
      'How to fix itAdd dependsOn.',
    ],
    [
      'decommissioned, but stale',
      answer({
        health: 'deleting',
        clusters: [{ ...decommissioned, stale: true }],
      }),
      /^Unknown/,
      'was last observed',
    ],
    [
      'deleted',
      unknown({
        objectCount: 0,
        deletion: {
          ...cluster().deletion,
          phase: 'deleted',
          whole: true,
          counts: { total: 3, gone: 3, blocked: 0, terminating: 0, waiting: 0 },
        },
      }),
      /^Deleted/,
      'No operation here did it',
    ],
  ])('shows %s', async (_, health, verdict, text) => {
    await show(health);
    expect(screen.getByRole('status')).toHaveTextContent(verdict);
    expect(document.body).toHaveTextContent(text);
  });

  it('gives no verdict while loading', async () => {
    await renderForEntity(<HealthTab />, () => new Promise(() => {}));
    expect(
      screen.getByRole('progressbar', { name: 'Loading health' }),
    ).toBeVisible();
    expect(screen.queryByRole('status')).toBeNull();
  });

  it.each([
    [403, /No access.*reconciliation-health.health.read/],
    [500, /could not be loaded.*the reason.*Try again/],
  ])('explains a %d', async (status, text) => {
    const error = await refusal(status, 'the reason');
    await renderForEntity(<HealthTab />, () => Promise.reject(error));
    expect(card('Health')).toHaveTextContent(text);
  });

  it('keeps the last answer when a refresh fails, but not as current', async () => {
    jest.useFakeTimers();
    const load = jest
      .fn()
      .mockResolvedValueOnce(answer({ clusters: [cluster({ jobs: [job] })] }))
      .mockRejectedValue(new Error('Failed to fetch'));
    await renderForEntity(<HealthTab />, load);
    expect(screen.getByRole('status')).toHaveTextContent('Healthy');

    await act(() => jest.advanceTimersByTimeAsync(POLL_MS + 1));
    expect(card('Health')).toHaveTextContent(/^Out of date.*Failed to fetch/);
    expect(document.body).not.toHaveTextContent(/healthy/i);
    expect(card('Jobs')).toHaveTextContent('seedLast seen: Complete');
  });

  it('shows all of a finding, with the cluster’s words as text', async () => {
    const markup = '<img src=x> [a](b) **c** `d`';
    await show(
      answer({
        health: 'degraded',
        findings: [
          finding({
            since: minutesAgo(125),
            summary: 'Job `a. b` failed. It said <b>no</b> and a lone `.',
            evidence: [
              { label: 'Reason', text: markup },
              { label: 'Message', text: markup, preformatted: true },
            ],
            affects: [ref('Job', 'migrate'), ref('Deployment', 'web')],
            affectedCount: 5,
          }),
        ],
      }),
    );
    const article = screen.getByRole('article', { name: 'job.failed' });
    expect(article).toHaveTextContent('Criticaljob.failed · began 2 hours ago');
    expect(article.querySelector('strong')).toHaveTextContent(
      /^Job a. b failed.$/,
    );
    expect(article).toHaveTextContent('It said <b>no</b> and a lone `.');
    expect(article).toHaveTextContent(
      'Job in shopmigratePod · causemigrate-x7',
    );
    expect(article).toHaveTextContent('Also affectsDeployment web and 3 more');
    expect(article).toHaveTextContent(
      'What to doFix migrate and run it again.',
    );
    expect(within(article).getAllByText(markup)).toHaveLength(2);
    expect([...article.querySelectorAll('img, a, b')]).toEqual([
      screen.getByRole('link', { name: 'job.failed' }),
    ]);
    expect(screen.getByRole('button', { name: 'Copy Message' })).toBeVisible();
  });

  it('folds an informational finding, and opens it by keyboard', async () => {
    await show(answer({ findings: [finding({ severity: 'info' })] }));
    expect(screen.queryByText('What to do')).toBeNull();
    await userEvent.tab();
    expect(screen.getByRole('link', { name: 'job.failed' })).toHaveFocus();
    await userEvent.tab();
    await userEvent.keyboard('{Enter}');
    expect(screen.getByText('What to do')).toBeVisible();
  });

  it('tells several clusters apart', async () => {
    await show(
      answer({
        health: 'degraded',
        findings: [finding(), finding({ cluster: 'west' })],
        clusters: [
          cluster({ health: 'degraded', jobs: [job] }),
          cluster({ name: 'west', stale: true, jobs: [job] }),
        ],
      }),
    );
    expect(screen.getByRole('status')).toHaveTextContent(
      '2 findings need attention',
    );
    expect(screen.getByRole('list', { name: 'Clusters' })).toHaveTextContent(
      /east.*Degraded.*west.*Stale/,
    );
    expect(screen.getAllByRole('article')[1]).toHaveTextContent('cluster west');
    expect(card('Jobs')).toHaveTextContent(
      /seedComplete.*east.*seedLast seen: Complete.*west/,
    );
  });

  it('shows releases and a blocked deletion', async () => {
    await show(
      answer({
        health: 'deleting',
        clusters: [
          cluster({
            releases: [
              {
                ref: ref('HelmRelease', 'web'),
                state: 'retries-exhausted',
                detail: 'Flux gave up.',
                history: [{ revision: 2, status: 'failed' }],
              },
            ],
            deletion: {
              phase: 'blocked',
              whole: true,
              counts: {
                total: 10,
                gone: 2,
                blocked: 1,
                terminating: 0,
                waiting: 7,
              },
              remaining: [1, 2, 3, 4, 5, 6].map(n => ({
                ref: ref('Pod', `p${n}`),
                state: n === 1 ? 'blocked' : 'waiting',
                waitsFor: `Waits for \`f${n}\`.`,
              })),
            },
          }),
        ],
      }),
    );
    expect(screen.getByRole('status')).toHaveTextContent('Deletion blocked');
    expect(card('Releases')).toHaveTextContent(
      /webOut of retriesFlux gave up.*2failed/,
    );
    expect(card('Deletion')).toHaveTextContent(
      /2 of 10 objects gone.*Pod p1BlockedWaits for f1.*2 more objects not listed/,
    );
    expect(screen.queryByText('Pod p6')).toBeNull();
    await userEvent.click(screen.getByRole('button', { name: 'Show 1 more' }));
    expect(screen.getByText('Pod p6')).toBeVisible();
  });
});

it('says what a very large answer has left out', async () => {
  await show(
    answer({
      health: 'degraded',
      findings: [finding()],
      findingsOmitted: 1200,
      clusters: [cluster({ jobs: [job], omitted: { jobs: 1 } })],
    }),
  );
  expect(
    await screen.findByText(/^1,200 more findings are left out/),
  ).toBeInTheDocument();
  expect(card('Health')).toHaveTextContent(
    'At least 1 finding needs attention',
  );
  expect(card('Jobs')).toHaveTextContent('1 more Job is left out.');
  expect(card('Releases')).not.toHaveTextContent('left out');
});
