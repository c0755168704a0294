import type { Operation } from 'backstage-plugin-reconciliation-health-common';
import type { MemoryBackend, Moment } from './MemoryBackend';

/** A moment of the clean run, with the state of each step as it was stored then. */
export type SeenMoment = Moment & { states: string[] };

export interface Fault {
  /**
   * A `late cancel` is saved after the last check, and reaches the executor only with the save before the write.
   * With a `hold`, a finalizer keeps a deleted object for as long as the operation runs, and the user cancels.
   * A `late write` times out, the user cancels, and then it reaches the cluster after all.
   */
  kind: 'refusal' | 'cancel' | 'late cancel' | 'late write' | 'hold' | 'crash';
  /** The index of the moment at which it strikes, or -1 for before the first. */
  moment: number;
  step?: number;
  name: string;
}

const isEvent = ({ write }: Moment) => write?.endsWith('/events');

export function recordMoments(backend: MemoryBackend): SeenMoment[] {
  const moments: SeenMoment[] = [];
  backend.onMoment = async moment => {
    const seen = { ...moment, states: [] as string[] };
    moments.push(seen);
    seen.states = (await backend.operation()).steps.map(({ state }) => state);
  };
  return moments;
}

/** Every fault that the clean run gives room for. */
export function faultsIn(moments: SeenMoment[], { steps }: Operation): Fault[] {
  const faults: Fault[] = [];
  const titleOf = (step: number) =>
    `step ${step} (${steps[step].verb} ${steps[step].ref.kind} ${steps[step].ref.name})`;

  for (const step of steps.keys()) {
    const add = (kind: Fault['kind'], moment: number, when: string) =>
      faults.push({
        kind,
        moment,
        step,
        name: `${kind} ${when} ${titleOf(step)}`,
      });
    const hasEnded =
      (index: number) =>
      ({ states }: SeenMoment) =>
        !['pending', 'running'].includes(states[index]);
    const start = step === 0 ? -1 : moments.findIndex(hasEnded(step - 1));
    const end = moments.findIndex(hasEnded(step));
    const during = (at: Moment['at']) =>
      [...moments.keys()].filter(
        index =>
          index > start &&
          index < end &&
          moments[index].at === at &&
          !isEvent(moments[index]),
      );

    add('cancel', start, 'before');
    for (const sending of during('sending')) {
      const { write } = moments[sending];
      const sent = during('sent').find(index => index > sending)!;
      add('refusal', sending, `of ${write} in`);
      if (write!.includes('dryRun')) continue;
      const announcing = during('saving').findLast(index => index < sending);
      if (
        announcing !== undefined &&
        !during('sent').some(
          index => index < sending && !moments[index].write!.includes('dryRun'),
        )
      )
        add('late cancel', announcing, `before ${write} in`);
      add('late write', sending, `of ${write} in`);
      add('cancel', sent, `after ${write} in`);
      if (write!.startsWith('DELETE'))
        add('hold', sending, `after ${write} in`);
      add('crash', sending, `before ${write} in`);
      add('crash', sent, `after ${write} in`);
    }
    const [waiting] = during('waiting');
    if (waiting !== undefined) add('cancel', waiting, 'during');
    if (waiting !== undefined) add('crash', waiting, 'during');
    else if (during('sending').length === 0)
      add('crash', during('saving').at(-1) ?? start, 'at the end of');
  }

  const events = [...moments.keys()].filter(
    index => moments[index].at === 'sending' && isEvent(moments[index]),
  );
  return [
    ...faults,
    { kind: 'refusal', moment: events[0], name: 'refusal of its Events' },
    {
      kind: 'crash',
      moment: moments.findLastIndex(({ at }) => at === 'saving'),
      name: 'crash before its end is saved',
    },
  ];
}
