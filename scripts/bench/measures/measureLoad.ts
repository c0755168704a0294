import { kinds } from 'reconciliation-health-lab';
import { Bench, Row } from '../Bench';
import { percent } from '../figures';
import { atRate, restartsAmong } from '../fleet/atRate';
import { firstPodOf } from '../fleet/manifests';
import {
  Component,
  componentsUpTo,
  isBroken,
  isCrashing,
} from '../fleet/naming';
import { FleetApp } from '../startFleetApp';

const SECONDS = 30;
const BUSY_PER_SECOND = 100;

/** The whole backend's use of the processor, on all its threads. */
export async function measureLoad(
  bench: Bench,
  { probe }: FleetApp,
): Promise<Row[]> {
  const all = componentsUpTo(bench.components);
  const under = async (
    perSecond: number,
    write: (index: number) => Promise<unknown>,
  ) => {
    const start = Date.now();
    const rate = await atRate(
      perSecond,
      AbortSignal.timeout(SECONDS * 1000),
      write,
    );
    return { rate, share: probe.cpuShare(start) };
  };
  const idle = await under(1, async () => {});
  const events = await under(1, warningsAmong(bench, all.filter(isCrashing)));
  const busy = await under(
    BUSY_PER_SECOND,
    restartsAmong(
      bench,
      all.filter(one => !isBroken(one)),
    ),
  );
  return [
    {
      measure: 'One Event a second, as a share of a core',
      target: '15%',
      result: `${percent(events.share)}, and ${percent(
        idle.share,
      )} without any change`,
      met: events.share <= 0.15,
    },
    {
      measure: `${BUSY_PER_SECOND} changes a second, as a share of a core`,
      target: '50%',
      result: `${percent(busy.share)}, at ${busy.rate} a second`,
      met: busy.share <= 0.5 && busy.rate >= BUSY_PER_SECOND,
    },
  ];
}

/** Warnings about pods that have a finding, since a scan discards routine Events. */
function warningsAmong({ lab }: Bench, crashing: readonly Component[]) {
  return async (index: number) => {
    const ref = firstPodOf(crashing[index % crashing.length]);
    const { namespace, name } = ref;
    const now = new Date().toISOString();
    return lab.client.create({
      ...kinds.event,
      metadata: { namespace, name: `${name}.${index}` },
      involvedObject: {
        ...ref,
        uid: (await lab.client.get(ref))?.metadata.uid,
      },
      type: 'Warning',
      reason: 'BackOff',
      message: `Back-off restarting failed container main in pod ${name}`,
      count: 1,
      firstTimestamp: now,
      lastTimestamp: now,
    });
  };
}
