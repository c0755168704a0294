import type { EntityHealth } from 'backstage-plugin-reconciliation-health-common';
import { act, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { useLocation } from 'react-router-dom';
import type { ReconciliationHealthApi } from '../api/reconciliationHealthApiRef';
import { HealthTab } from '../components/HealthTab';
import { answer, finding } from './answers';
import { migrate, operation, plan } from './plans';
import { renderForEntity } from './renderForEntity';

const failedJob = answer({
  health: 'degraded',
  findings: [finding({ actions: [{ action: 'purge-job', target: migrate }] })],
});

function Address() {
  const { pathname, search } = useLocation();
  return (
    <>
      <div data-testid="path">{pathname}</div>
      <div data-testid="query">{search}</div>
    </>
  );
}

export const button = (name: string | RegExp) =>
  screen.getByRole('button', { name });
export const dialog = () => screen.getByRole('dialog');
export const pass = (ms: number) =>
  act(() => jest.advanceTimersByTimeAsync(ms));

/** The Health tab with a failed Job that can be purged. It needs fake timers. */
export async function renderActions(
  methods?: Partial<ReconciliationHealthApi>,
  options: { health?: EntityHealth; address?: string } = {},
) {
  const api = {
    createPlan: jest.fn(async () => plan()),
    startOperation: jest.fn(async () => operation()),
    getOperation: jest.fn(async () => operation()),
    cancelOperation: jest.fn(async () => operation()),
    ...methods,
  };
  await renderForEntity(
    <>
      <HealthTab />
      <Address />
    </>,
    methods?.getEntityHealth ?? (async () => options.health ?? failedJob),
    api,
    options.address,
  );
  await pass(0);
  // The asynchronous form also lets React render the answers that an event brings.
  const user = userEvent.setup({
    advanceTimers: jest.advanceTimersByTimeAsync,
  });
  return { api, user };
}
