import { autoscalerEntries } from './autoscalers/autoscalerEntries';
import { deletionEntries } from './deletion/deletionEntries';
import { gitOpsEntries } from './gitops/gitOpsEntries';
import { releaseEntries } from './releases/releaseEntries';
import type { FindingEntry } from './rule/FindingEntry';
import { workloadEntries } from './workloads/workloadEntries';

/**
 * Every built-in finding code. The reference page in the app and the manual are both made from it.
 * @public
 */
export const findingCatalog: readonly {
  title: string;
  entries: readonly FindingEntry[];
}[] = [
  { title: 'Jobs, pods and workloads', entries: workloadEntries },
  { title: 'Deletion', entries: deletionEntries },
  { title: 'Helm releases', entries: releaseEntries },
  { title: 'Autoscalers', entries: autoscalerEntries },
  { title: 'GitOps, zombies and custom kinds', entries: gitOpsEntries },
];
