import type { Condition, KubeObject } from '../../kube/types';

export interface Reference {
  name: string;
  key?: string;
  optional?: boolean;
}

export interface Container {
  name: string;
  image: string;
  restartPolicy?: 'Always';
  terminationMessagePolicy?: string;
  env?: {
    name?: string;
    valueFrom?: { secretKeyRef?: Reference; configMapKeyRef?: Reference };
  }[];
  envFrom?: { secretRef?: Reference; configMapRef?: Reference }[];
  volumeMounts?: {
    name: string;
    mountPath: string;
    subPath?: string;
    readOnly?: boolean;
  }[];
}

export interface PodVolume {
  name: string;
  persistentVolumeClaim?: { claimName: string };
  ephemeral?: object;
  secret?: { secretName: string; optional?: boolean };
  configMap?: Reference;
  projected?: { sources?: { secret?: Reference; configMap?: Reference }[] };
}

export interface PodSpec {
  nodeName?: string;
  restartPolicy: 'Always' | 'OnFailure' | 'Never';
  initContainers?: Container[];
  containers: Container[];
  volumes?: PodVolume[];
}

export type Pod = KubeObject<
  PodSpec,
  { phase?: string; conditions?: Condition[] }
> & { spec: PodSpec };

export type Node = KubeObject<unknown, { conditions?: Condition[] }>;
