import { setTimeout as sleep } from 'node:timers/promises';
import { Bench } from '../Bench';
import { firstPodOf } from './manifests';
import { Component } from './naming';
import { podStatus } from './statuses';

/** Begins writes at a fixed rate, however slowly the cluster answers. Gives how many it managed a second. */
export async function atRate(
  perSecond: number,
  stop: AbortSignal,
  write: (index: number) => Promise<unknown>,
): Promise<number> {
  const start = Date.now();
  const writes: Promise<unknown>[] = [];
  while (!stop.aborted) {
    writes.push(write(writes.length));
    await sleep(
      Math.max(0, start + (writes.length * 1000) / perSecond - Date.now()),
    );
  }
  await Promise.all(writes);
  return Math.round((writes.length * 1000) / (Date.now() - start));
}

/** A write that restarts a container of each of these in turn. */
export function restartsAmong({ lab }: Bench, among: readonly Component[]) {
  return (index: number) => {
    const component = among[index % among.length];
    const status = podStatus(component, 'running', new Date().toISOString());
    return lab.client.patch(firstPodOf(component), { status }, 'status');
  };
}
