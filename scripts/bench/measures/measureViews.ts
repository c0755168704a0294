import type { GuestClient } from '../../app/GuestClient';
import type { Bench, Row } from '../Bench';
import { count, median, millis, times } from '../figures';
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
const CROWD_MS = 8000;
const SAMPLES = 21;

type View = (component: Component) => Promise<void>;

export async function measureViews(
  bench: Bench,
  app: FleetApp,
): Promise<Row[]> {
  const all = componentsUpTo(bench.components);
  const stockView: View = component => viewStock(app.guest, component);
  const ours = await measure(app, all, one => viewOurs(app.guest, one));
  const annotated = await measure(
    app,
    all.filter(namesItsNamespace),
    stockView,
  );
  const plain = await measure(
    app,
    all.filter(one => !namesItsNamespace(one)),
    stockView,
  );
  if (plain.readsPerView < 1)
    throw new Error('The probe missed the requests of the Kubernetes plugin');

  const beside = (format: (figures: typeof ours) => string) =>
    `${format(ours)}. Stock: ${format(plain)} without the annotation, ${format(
      annotated,
    )} with`;
  const faster = plain.medianMs / ours.medianMs;
  const more = ours.perSecond / plain.perSecond;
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
      target:
        '10× faster than stock without the annotation, and faster than with',
      result: `${times(faster)}: ${beside(({ medianMs }) => millis(medianMs))}`,
      met: faster >= 10 && ours.medianMs < annotated.medianMs,
    },
    {
      measure: `Views a second, ${VIEWERS} viewers`,
      target: '25× stock without the annotation',
      result: `${times(more)}: ${beside(({ perSecond }) =>
        perSecond.toFixed(1),
      )}`,
      met: more >= 25,
    },
  ];
}

/** The crowd comes first, and so warms the process up for the single viewer. */
async function measure({ probe }: FleetApp, among: Component[], view: View) {
  let views = 0;
  const viewNext = () => view(among[views++ % among.length]);
  const start = Date.now();
  await Promise.all(
    Array.from({ length: VIEWERS }, async () => {
      while (Date.now() - start < CROWD_MS) await viewNext();
    }),
  );
  const perSecond = (views * 1000) / (Date.now() - start);
  const medianMs = median(await timeEach([...Array(SAMPLES)], viewNext));
  return { perSecond, medianMs, readsPerView: probe.reads(start) / views };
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
