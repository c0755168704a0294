import { kinds } from '../../kube/kinds';
import type { Kind } from '../../kube/types';
import {
  addFinalizer,
  hasFinalizer,
  removeFinalizer,
} from '../runtime/finalizers';
import { type Requeue, runController } from '../runtime/runController';
import type { StandInContext } from '../runtime/StandInContext';
import { getCondition, isReady, setCondition } from './conditions';
import { NotReadyError } from './NotReadyError';
import { parseDuration } from '../../util/parseDuration';
import type { FluxObject, WithStatus } from './types';

const finalizer = 'finalizers.fluxcd.io';

interface FluxControllerOptions<T extends FluxObject> {
  kind: Kind;
  wants?: (object: T) => boolean;
  /** Edits the object's status, which is saved afterwards. `request` is a `requestedAt` value not seen before. */
  reconcile: (
    object: WithStatus<T>,
    request?: string,
  ) => Promise<Requeue | void>;
  finalize?: (object: WithStatus<T>) => Promise<void>;
  /** How long after a failed pass the next one comes. The default stands for Flux's back-off. */
  retryInterval?: (object: T) => string | undefined;
}

export function reconcileAnnotation(
  object: FluxObject,
  name: 'requestedAt' | 'forceAt' | 'resetAt',
) {
  return object.metadata.annotations?.[`reconcile.fluxcd.io/${name}`];
}

/** What all Flux kinds share: the finalizer, `suspend`, `dependsOn`, `requestedAt` and the intervals. */
export function runFluxController<T extends FluxObject>(
  context: StandInContext,
  options: FluxControllerOptions<T>,
) {
  const { client } = context;
  const { kind, wants, reconcile, finalize } = options;

  async function checkDependencies({ metadata, spec }: T): Promise<void> {
    for (const { name, namespace = metadata.namespace } of spec.dependsOn ??
      []) {
      const dependency = await client.get<T>({ ...kind, namespace, name });
      if (isReady(dependency)) continue;
      const message = dependency
        ? `dependency '${namespace}/${name}' is not ready`
        : `unable to get '${namespace}/${name}' dependency: "${name}" not found`;
      throw new NotReadyError('DependencyNotReady', message);
    }
  }

  async function pass(object: WithStatus<T>): Promise<Requeue> {
    const { spec, status, metadata } = object;
    const requestedAt = reconcileAnnotation(object, 'requestedAt');
    const request =
      requestedAt === status.lastHandledReconcileAt ? undefined : requestedAt;
    // Handled even if the pass ends early, which wastes a force or a reset sent with it.
    status.lastHandledReconcileAt =
      requestedAt ?? status.lastHandledReconcileAt;
    if (spec.suspend) {
      if (kind.kind === kinds.helmRelease.kind)
        status.observedGeneration = metadata.generation;
      return undefined;
    }
    await checkDependencies(object);
    const requeue = await reconcile(object, request);
    if (typeof requeue === 'number') return requeue;
    return getCondition(object, 'Stalled')
      ? undefined
      : parseDuration(spec.interval ?? '10m');
  }

  const controller = runController<T>(context, {
    kind,
    wants,
    trigger: object => [
      object.metadata.generation,
      reconcileAnnotation(object, 'requestedAt'),
    ],
    reconcile: async read => {
      const object = {
        ...read,
        status: { observedGeneration: -1, ...read.status },
      } as WithStatus<T>;
      let requeue: Requeue;
      try {
        if (object.metadata.deletionTimestamp) {
          if (!hasFinalizer(object, finalizer)) return undefined;
          await finalize?.(object);
          return await removeFinalizer(client, object, finalizer);
        }
        await addFinalizer(client, object, finalizer);
        requeue = await pass(object);
      } catch (error) {
        if (!(error instanceof NotReadyError)) throw error;
        setCondition(object, 'Ready', 'False', error.reason, error.message);
        setCondition(
          object,
          'Reconciling',
          'True',
          'ProgressingWithRetry',
          error.message,
        );
        requeue = parseDuration(options.retryInterval?.(object) ?? '10s');
      }
      await client.saveStatus(object);
      return requeue;
    },
  });

  context.informer<T>(kind).onChange(changed => {
    if (isReady(changed))
      controller.wake(
        object =>
          getCondition(object, 'Ready')?.reason === 'DependencyNotReady',
      );
  });
  return controller;
}
