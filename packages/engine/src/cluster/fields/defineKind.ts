import type { ClusterObject } from '../../model/ClusterObject';
import type { GroupKind } from '../../model/Ref';
import { conditions, type Fields, number, object, type Shape } from './readers';

/** @public */
export interface WatchedKind extends GroupKind {
  namespaced: boolean;
  /** The versions that can be read, best first. Without it, the server's preferred one. */
  versions?: string[];
}

type Body = Pick<ClusterObject, 'spec' | 'status'>;

/**
 * A kind whose fields the engine knows.
 * @public
 */
export interface Kind<T extends ClusterObject = ClusterObject>
  extends WatchedKind {
  is(candidate: ClusterObject): candidate is T;
  readBody(raw: Record<string, unknown>): Body;
}

export type ObjectOf<K> = K extends Kind<infer T> ? T : never;

export function defineKind<Spec extends Shape = {}, Status extends Shape = {}>(
  definition: WatchedKind & {
    spec?: Spec;
    status?: Status;
    /** For a kind with fields outside `spec`: gives what is to be read as its spec. */
    specOf?(raw: Record<string, unknown>): unknown;
  },
): Kind<ClusterObject & { spec: Fields<Spec>; status: Fields<Status> }> {
  type Defined = ClusterObject & { spec: Fields<Spec>; status: Fields<Status> };
  const { spec, status, specOf = raw => raw.spec, ...watched } = definition;
  const readSpec = object(spec ?? {});
  const readStatus = object({
    conditions,
    observedGeneration: number,
    ...(status as Shape),
  });
  return {
    ...watched,
    is: (candidate): candidate is Defined =>
      candidate.kind === watched.kind && candidate.group === watched.group,
    readBody: raw => ({
      spec: readSpec(specOf(raw)) ?? {},
      status: readStatus(raw.status) ?? {},
    }),
  };
}
