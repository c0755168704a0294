export * from './controlPlane/startApiServerAlone';
export * from './faults/FaultProxy';
export { gitUrl } from './git/GitStore';
export { kinds } from './kube/kinds';
export type { KubeObject, ListQuery, Manifests, ObjectRef } from './kube/types';
export { connectLab } from './lab/connectLab';
export type { CredentialRequest } from './lab/createCredential';
export type { Lab } from './lab/Lab';
export { PlainRelease } from './lab/PlainRelease';
export { type LabOptions, startLab } from './lab/startLab';
export { type ScenarioName, scenarioNames } from './scenarios/scenarioNames';
export {
  missingImageMarker,
  type PodScript,
  podScript,
} from './standIns/nodes/podScript';
export { deployerIn, fluxRoot, helmRelease } from './scenarios/fluxObjects';
export { waitForCondition } from './scenarios/waitForCondition';
export { deployment, job, podTemplate } from './scenarios/workloads';
export { addTopologyLabels } from './scenarios/stuckRelease';
export { chartsUrl } from './standIns/flux/sources/charts';
export type { Role } from './supervisor/protocol';
export { provideLabTools } from './tools/provideLabTools';
export { provideTools, type ToolsRequest } from './tools/provideTools';
export { ToolsUnavailableError } from './tools/ToolsUnavailableError';
export { withLock } from './tools/withLock';
export { freePort } from './util/freePort';
export { messageOf } from './util/messageOf';
export { waitFor } from './util/waitFor';
