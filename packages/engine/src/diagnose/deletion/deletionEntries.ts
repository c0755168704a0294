import type { FindingEntry } from '../rule/FindingEntry';

export const deletionEntries: FindingEntry[] = [
  {
    code: 'deletion.claim-held',
    title: 'A pod holds a deleted volume claim',
    meaning:
      'The claim has been terminating for more than 10 seconds, and a pod that is not itself going still names it. Any pod with a node holds a claim, even one that finished long ago.',
    causes: [
      'A finished Job was never removed.',
      'A workload still runs, for example in a lower Argo CD sync wave.',
      'The claim was deleted by accident.',
    ],
    fix: 'Removing the last holder completes the deletion, and destroys the disk under the reclaim policy Delete. Retain the volume first, then remove the holders and stop any CronJob that mounts the claim. Leave the finalizer alone.',
  },
  {
    code: 'deletion.pod-stuck',
    title: 'A pod does not finish terminating',
    meaning:
      'The pod is still there 2 minutes after the end of its grace period.',
    causes: [
      'Its node is down.',
      'A volume does not unmount.',
      'A mutating webhook changes pods on UPDATE, so the Job controller cannot remove its tracking finalizer.',
    ],
    fix: 'Repair the node, or restrict the webhook to CREATE. Do not force a pod away while its node may still run it.',
  },
  {
    code: 'deletion.finalizer-pending',
    title: 'A finalizer does not finish',
    meaning:
      'The object has been terminating for more than 5 minutes, and nothing below it explains why. Objects of one namespace with the same finalizers are one finding.',
    causes: [
      'Its controller fails to clean up something outside the cluster.',
      'Its controller was removed first.',
      'A volume or an Argo CD project is still in use.',
    ],
    fix: "Read the controller's log and clear what it trips over. Bringing a controller back resumes every deletion that it owes. Removing the finalizer skips the clean-up for good.",
  },
  {
    code: 'deletion.namespace-stuck',
    title: 'A namespace does not finish terminating',
    meaning:
      'Kubernetes has reported an error for more than a minute, or the namespace is still there after 5 minutes and no object that was read explains it.',
    causes: [
      'An aggregated API does not answer.',
      'A conversion or admission webhook is down.',
      'An operator in the namespace was removed before its custom resources.',
    ],
    fix: 'Restore the API, webhook or operator that the finding names. Never finalize the namespace by hand: what is left in it would stay in etcd.',
  },
  {
    code: 'deletion.cascade-halted',
    title: 'Argo CD does not finish deleting an Application',
    meaning:
      'The Application is still terminating after 5 minutes, or after 1 with a known obstacle. Where one of its objects is stuck, that object gives the finding instead, and the Application heads its chain.',
    causes: [
      'A sync is still running.',
      'The annotation `skip-reconcile` is set.',
      'Its project is gone.',
      'A delete hook failed.',
      'The stuck object is in another cluster, or of a kind that was not read.',
    ],
    fix: 'Remove the obstacle, once you know that the data may go. Removing the finalizer leaves the objects running.',
  },
  {
    code: 'deletion.awaiting-approval',
    title: 'A deletion awaits approval',
    meaning:
      'Argo CD has stopped at an object marked `Delete=confirm`. This is deliberate, and only for information.',
    causes: ['Nobody has confirmed the deletion yet.'],
    fix: 'Confirm it in Argo CD.',
  },
  {
    code: 'api-service.unavailable',
    title: 'An aggregated API does not answer',
    meaning:
      'The APIService has been unavailable for 5 minutes, or already holds something up. Every namespace and autoscaler that it stops is part of this one finding, and so is a failing pod behind its Service.',
    causes: [
      'Its backend is down.',
      'Its product was removed, and the APIService was left.',
    ],
    fix: 'Restore the backend. Delete the APIService only if the product is gone for good.',
  },
];
