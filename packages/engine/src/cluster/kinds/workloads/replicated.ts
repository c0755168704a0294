import { number, object, scalar, string } from '../../fields/readers';
import { podTemplate } from './podSpec';

export const replicatedSpec = {
  replicas: number,
  minReadySeconds: number,
  template: podTemplate,
};
export const replicatedStatus = {
  replicas: number,
  readyReplicas: number,
  availableReplicas: number,
  updatedReplicas: number,
};
export const updateStrategy = object({
  type: string,
  rollingUpdate: object({ partition: number, maxSurge: scalar }),
});
