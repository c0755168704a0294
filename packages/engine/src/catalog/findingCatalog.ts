import { autoscalerEntries } from './autoscalerEntries';
import { deletionEntries } from './deletionEntries';
import type { FindingEntry } from './FindingEntry';
import { gitOpsEntries } from './gitOpsEntries';
import { releaseEntries } from './releaseEntries';
import { workloadEntries } from './workloadEntries';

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
