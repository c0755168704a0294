import type { Ref } from 'backstage-plugin-reconciliation-health-common';
import { createContext, type ReactNode, useContext } from 'react';

const OwnCluster = createContext<string | undefined>(undefined);

/** Has the lists inside it name each object's cluster, if the plan or the operation involves more than one. */
export function ClusterNames(props: {
  of: { cluster: string; otherClusters?: string[]; steps: { ref: Ref }[] };
  children: ReactNode;
}) {
  const { cluster, otherClusters = [], steps } = props.of;
  const hasSeveral =
    otherClusters.length > 0 || steps.some(({ ref }) => ref.cluster);
  return (
    <OwnCluster.Provider value={hasSeveral ? cluster : undefined}>
      {props.children}
    </OwnCluster.Provider>
  );
}

/** The cluster of a ref that names none. Nothing where there is only one, which the dialog's heading names. */
export function useOwnCluster(): string | undefined {
  return useContext(OwnCluster);
}
