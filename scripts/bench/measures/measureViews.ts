import { GuestClient } from '../../app/GuestClient';
import type { Bench, Row } from '../Bench';
import { count, median, times } from '../figures';
import { entityOf } from '../fleet/entityOf';
import {
  type Component,
  componentsUpTo,
  namesItsNamespace,
  OBJECTS_PER_COMPONENT,
} from '../fleet/naming';
import type { FleetApp } from '../startFleetApp';
import { timeEach } from '../timeEach';

const VIEWERS = 20;
const ROUNDS = 3;
const CROWD_MS = 8000;
const ALONE_MS = 6000;

type View = (viewer: GuestClient, component: Component) => Promise<void>;

interface Figures {
  perSecond: number;
  medianMs: number;
  readsPerView: number;
}

export async function measureViews(
  bench: Bench,
  app: FleetApp,
): Promise<Row[]> {
  const all = componentsUpTo(bench.components);
  // In turns, so that neither side alone meets a cold process or a busy moment.
  const rounds = { ours: [] as Figures[], annotated: [] as Figures[] };
  for (let round = 0; round < ROUNDS; round++) {
    rounds.ours.push(await measure(app, all, viewOurs));
    rounds.annotated.push(
      await measure(app, all.filter(namesItsNamespace), viewStock),
    );
  }
  const ours = sumUp(rounds.ours);
  const annotated = sumUp(rounds.annotated);
  const plain = await measure(
    app,
    all.filter(one => !namesItsNamespace(one)),
    viewStock,
  );
  if (plain.readsPerView < 1)
    throw new Error('The probe missed the requests of the Kubernetes plugin');

  const beside = (format: (figures: Figures) => string) =>
    `${format(ours)}. Stock: ${format(plain)} without the annotation, ${format(
      annotated,
    )} with`;
  const faster = annotated.medianMs / ours.medianMs;
  const more = ours.perSecond / annotated.perSecond;
  return [
    {
      measure: 'Cluster requests per page view',
      target: '0',
      result: beside(
        ({ readsPerView }) => `${Number(readsPerView.toPrecision(3))}`,
      ),
      met: ours.readsPerView === 0,
    },
    {
      measure: 'Entity view, median',
      target: '3× faster than stock with the annotation',
      result: `${times(faster)}: ${beside(
        ({ medianMs }) => `${medianMs.toFixed(1)} ms`,
      )}`,
      met: faster >= 3,
    },
    {
      measure: `Views a second, ${VIEWERS} viewers`,
      target: '5× stock with the annotation',
      result: `${times(more)}: ${beside(({ perSecond }) =>
        perSecond.toFixed(1),
      )}`,
      met: more >= 5,
    },
  ];
}

function sumUp(rounds: Figures[]): Figures {
  return {
    perSecond: median(rounds.map(one => one.perSecond)),
    medianMs: median(rounds.map(one => one.medianMs)),
    readsPerView: Math.max(...rounds.map(one => one.readsPerView)),
  };
}

/** The crowd comes first, and so warms the process up for the single viewer. */
async function measure(
  { guest, probe }: FleetApp,
  among: Component[],
  view: View,
): Promise<Figures> {
  const viewers = await Promise.all(
    Array.from({ length: VIEWERS }, () => GuestClient.signIn(guest.url)),
  );
  let views = 0;
  const viewNext = (viewer: GuestClient) =>
    view(viewer, among[views++ % among.length]);
  const start = Date.now();
  await Promise.all(
    viewers.map(async viewer => {
      while (Date.now() - start < CROWD_MS) await viewNext(viewer);
    }),
  );
  const perSecond = (views * 1000) / (Date.now() - start);
  const durations: number[] = [];
  for (const end = Date.now() + ALONE_MS; Date.now() < end; )
    durations.push(...(await timeEach([guest], viewNext)));
  const medianMs = median(durations);
  return {
    perSecond,
    medianMs,
    readsPerView: probe.requests(start).reads / views,
  };
}

async function viewOurs(guest: GuestClient, { name }: Component) {
  const { clusters } = await guest.healthOf(name);
  assertShown(name, clusters[0]?.objectCount ?? 0, OBJECTS_PER_COMPONENT);
}

/** The request that the Kubernetes tab makes. */
async function viewStock(guest: GuestClient, component: Component) {
  const { name } = component;
  const response = await guest.post(`/api/kubernetes/services/${name}`, {
    entity: entityOf(component),
    auth: {},
  });
  if (!response.ok)
    throw new Error(`The Kubernetes plugin answered with ${response.status}`);
  const { items }: { items: { resources: { resources: unknown[] }[] }[] } =
    await response.json();
  const shown = items[0]?.resources.flatMap(({ resources }) => resources) ?? [];
  // It does not look for the HelmRelease.
  assertShown(name, shown.length, OBJECTS_PER_COMPONENT - 1);
}

function assertShown(name: string, shown: number, wanted: number): void {
  if (shown < wanted)
    throw new Error(
      `A view of ${name} had ${count(shown)} of ${wanted} objects`,
    );
}
