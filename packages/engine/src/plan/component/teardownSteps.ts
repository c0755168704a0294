import { TEARDOWN_ANNOTATION } from '../../cluster/health/healthOfMembers';
import { named, titled } from '../../cluster/kinds/named';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { formatRef, toRef } from '../../model/Ref';
import type { Draft } from '../draft/Draft';
import type { TeardownStep } from '../draft/Plan';
import type { Component } from './componentOf';

export function teardownSteps(
  draft: Draft,
  { going }: Component,
): TeardownStep[] {
  const declared = going
    .filter(CronJob.is)
    .filter(({ annotations }) => annotations[TEARDOWN_ANNOTATION] === 'true');
  return declared.flatMap((template): TeardownStep[] => {
    if (draft.request.options?.skipTeardown) {
      draft.cannotForesee(
        `skip ${formatRef(template)}`,
        `The teardown of ${named(
          template,
        )} is skipped, so whatever it would clean up stays behind.`,
      );
      return [];
    }
    if (!template.spec.suspend) {
      draft.block(
        'teardown-not-suspended',
        `${titled(
          template,
        )} is marked as the teardown, but is not suspended and so runs on its schedule. Suspend it, or remove the mark.`,
        template,
      );
    }
    draft.cannotForesee(
      formatRef(template),
      `The teardown Job of ${named(template)} runs. What it does is not known.`,
    );
    draft.runs.push(`${template.key} generation ${template.generation}`);
    draft.effects.expose(draft.graph.targetsOf(template, 'mounts'), 'code');
    return [
      {
        verb: 'create',
        ref: toRef({
          group: Job.group,
          kind: Job.kind,
          namespace: template.namespace,
          name: template.name,
          cluster: template.cluster,
        }),
        why: `Run the teardown Job of ${named(
          template,
        )}, and try again if it fails.`,
        teardown: {
          template: toRef(template),
          generation: template.generation,
        },
      },
    ];
  });
}
