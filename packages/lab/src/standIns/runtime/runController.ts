import { KubeError } from '../../kube/KubeError';
import type { AnyObject, Kind } from '../../kube/types';
import { messageOf } from '../../util/messageOf';
import { keyOf } from './Informer';
import type { StandInContext } from './StandInContext';

/** Milliseconds until the next pass, if one is wanted without any change. */
export type Requeue = number | undefined;

interface ControllerOptions<T> {
  kind: Kind;
  /** Gets a freshly read object. One object is never reconciled twice at once. */
  reconcile: (object: T) => Promise<Requeue | void>;
  /** A change to an object starts a pass only if it changes this value. Defaults to any change. */
  trigger?: (object: T) => unknown;
  /** Objects for which this is false are left alone. */
  wants?: (object: T) => boolean;
}

interface Work {
  trigger?: string;
  timer?: NodeJS.Timeout;
  isRunning?: boolean;
  isDirty?: boolean;
  failures: number;
}

const longestTimerMs = 2 ** 31 - 1;

export class Controller<T extends AnyObject> {
  private readonly work = new Map<string, Work>();

  constructor(
    private readonly context: StandInContext,
    private readonly options: ControllerOptions<T>,
  ) {
    const { kind, trigger = object => object.metadata.resourceVersion } =
      options;
    context.informer<T>(kind).onChange(object => {
      if (options.wants?.(object) === false) return;
      const work = this.workOf(object);
      const previous = work.trigger;
      work.trigger = JSON.stringify([
        object.metadata.uid,
        object.metadata.deletionTimestamp,
        trigger(object),
      ]);
      if (work.trigger !== previous) this.run(object);
    });
  }

  /** Starts a pass for each matching object, because something that it depends on has changed. */
  wake(matches: (object: T) => unknown = () => true): void {
    const objects = this.context.informer<T>(this.options.kind).all();
    objects
      .filter(
        object => this.options.wants?.(object) !== false && matches(object),
      )
      .forEach(object => this.run(object));
  }

  private workOf(object: T): Work {
    const key = keyOf(object.metadata);
    const work = this.work.get(key) ?? { failures: 0 };
    this.work.set(key, work);
    return work;
  }

  private async run(object: T): Promise<void> {
    const work = this.workOf(object);
    work.isDirty = work.isRunning;
    if (work.isRunning) return;
    clearTimeout(work.timer);
    work.isRunning = true;
    const requeue = await this.pass(object, work);
    work.isRunning = false;
    if (work.isDirty) this.run(object);
    else if (typeof requeue === 'number') {
      work.timer = setTimeout(
        () => this.run(object),
        Math.min(requeue, longestTimerMs),
      );
    }
  }

  private async pass(
    { metadata: { namespace, name } }: T,
    work: Work,
  ): Promise<Requeue | void> {
    const { kind, reconcile, wants } = this.options;
    try {
      const object = await this.context.client.get<T>({
        ...kind,
        namespace,
        name,
      });
      const requeue =
        object && wants?.(object) !== false
          ? await reconcile(object)
          : undefined;
      work.failures = 0;
      return requeue;
    } catch (error) {
      const isConflict = error instanceof KubeError && error.statusCode === 409;
      if (!isConflict)
        console.error(
          `${kind.kind} ${keyOf({ namespace, name })}: ${messageOf(error)}`,
        );
      return Math.min(100 * 2 ** work.failures++, 30_000);
    }
  }
}

export function runController<T extends AnyObject>(
  context: StandInContext,
  options: ControllerOptions<T>,
) {
  return new Controller(context, options);
}
