import type { FindingEntry } from '../rule/FindingEntry';

export const autoscalerEntries: FindingEntry[] = [
  {
    code: 'autoscaler.flapping',
    title: 'The replica count keeps reversing',
    meaning:
      'The autoscaler changed direction 3 times within 30 minutes, or 5 times within an hour. One step, or one rise and fall, never counts. With less than an hour of stored history, its events are read too. The finding ends 30 minutes after the last reversal.',
    causes: [
      'The load comes in bursts, and the scale-down stabilization window is shorter than the gaps.',
      'New pods use much CPU while they warm up.',
      'The requests are so small that a little load moves the utilization far.',
    ],
    fix: 'Choose a change in the Autoscalers card to see the metrics behind it. Raise `behavior.scaleDown.stabilizationWindowSeconds`, or scale on a steadier metric.',
  },
  {
    code: 'autoscaler.contested',
    title: 'Two writers fight over the replicas',
    meaning:
      'The autoscaler had to undo somebody else’s change of `spec.replicas` at least 3 times, last within 30 minutes. Its own events then go one way only.',
    causes: [
      'The manifest in Git sets `replicas`, and Argo CD or Flux restores it on every sync.',
      'An operator or a second autoscaler sets the count too.',
    ],
    fix: 'Remove `replicas` from the manifest, which can reset the count to one for a moment, or have the GitOps tool ignore that field during sync too. A stabilization window does not help.',
  },
  {
    code: 'autoscaler.no-metrics',
    title: 'The autoscaler has no metrics',
    meaning:
      'The autoscaler has been unable to read a metric for more than 5 minutes. A missing request is reported at once, since it does not pass. Where a dead APIService or failing pods are the cause, their finding is shown instead.',
    causes: [
      'A container, often an injected sidecar, has no request for the resource.',
      'The metrics server or adapter is down or not installed.',
      'The pods are not ready.',
      'No custom or external metric has that name.',
    ],
    fix: 'Set the request on every container, restore the metrics API, or correct the metric’s name, as the finding says.',
  },
  {
    code: 'autoscaler.saturated',
    title: 'Held at the maximum',
    meaning:
      'The autoscaler has been at `maxReplicas` for more than 15 minutes, and its metrics ask for more. One whose minimum equals its maximum is left alone.',
    causes: [
      'The load has outgrown the maximum.',
      'The metric does not fall as replicas are added, as is common with memory.',
    ],
    fix: 'Raise `maxReplicas` if the load is real. Otherwise correct the requests, or scale on a metric that follows load.',
  },
  {
    code: 'autoscaler.target-missing',
    title: 'Nothing to scale',
    meaning:
      'The workload in `scaleTargetRef` has been missing for more than 2 minutes.',
    causes: [
      'The workload was renamed or removed.',
      'The reference has the wrong kind or name.',
    ],
    fix: 'Correct `scaleTargetRef`, or remove the autoscaler.',
  },
  {
    code: 'autoscaler.cannot-scale',
    title: 'The target cannot be scaled',
    meaning:
      'For more than 2 minutes the controller could not read or update the target’s scale, or could not tell which pods are its own.',
    causes: [
      'The `apiVersion` is no longer served, or the kind has no `scale` subresource.',
      'A policy or webhook refuses the update.',
      'Two autoscalers select the same pods.',
    ],
    fix: 'Follow the controller’s message: correct `scaleTargetRef`, allow the update, or keep one autoscaler.',
  },
  {
    code: 'autoscaler.warm-up',
    title: 'Startup CPU may count as load',
    meaning:
      'A hint. The autoscaler scaled up on CPU within 5 minutes after new pods started, and then scaled down again.',
    causes: [
      'The program uses much CPU while it starts, and is ready before that ends.',
    ],
    fix: 'Delay readiness until the warm-up ends, size the CPU requests for it, and set `behavior.scaleUp.stabilizationWindowSeconds`. A higher `maxReplicas` only makes the peak higher.',
  },
  {
    code: 'autoscaler.disabled',
    title: 'The target is at zero',
    meaning:
      'For information: an autoscaler does nothing while its target has zero replicas. It is not raised for one that KEDA or another owner manages.',
    causes: ['Somebody scaled the workload to zero, or its manifest says so.'],
    fix: 'If zero was not intended, scale the workload to one replica or more.',
  },
];
