import type { KubeObject } from '../../kube/types';

export const fieldManager = 'platform-operator';

export type PlatformApp = KubeObject<{
  path?: string;
  /** Where it deploys. Defaults to its own namespace. */
  namespace?: string;
  dataBoxes?: string[];
  deleting?: boolean;
}>;

export type DataBox = KubeObject<
  { deleting?: boolean; retain?: boolean },
  {
    observedGeneration?: number;
    phase?: 'Active' | 'Lost' | 'Deleted';
    store?: string;
  }
>;

type BoxName = { namespace?: string; name: string };

export type DataStore = KubeObject & {
  spec: {
    /** With `boxUid`, the box that it is, or was last, bound to. */
    origin: BoxName;
    boxUid?: string;
    reservedFor?: BoxName;
    purge?: boolean;
  };
  status: { phase: 'Bound' | 'Unbound'; sizeBytes: number };
};
