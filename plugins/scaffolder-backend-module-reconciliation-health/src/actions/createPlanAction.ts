import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  allActions,
  policyOfJob,
  type Action,
} from 'backstage-plugin-reconciliation-health-common';
import { type Services, Session } from '../access/Session';
import { makePlans } from '../operations/makePlans';
import { describePlan } from '../text/describePlan';
import { describeRef } from '../text/describeRef';
import { examplesOf } from './examplesOf';
import * as fields from './fields';

const id = 'reconciliation-health:plan';

export function createPlanAction(services: Services) {
  return createTemplateAction({
    id,
    description: 'Shows what an action would do. It changes nothing.',
    supportsDryRun: true,
    examples: examplesOf(id, {
      'Preview a decommission': {
        action: 'decommission',
        entityRef: '${{ parameters.entity }}',
      },
      'Preview the purge of a volume': {
        action: 'purge-data',
        cluster: 'production',
        target: { kind: 'PersistentVolume', name: 'pv-models' },
      },
    }),
    schema: {
      input: {
        action: z =>
          z
            .enum(allActions as [Action, ...Action[]])
            .describe('The action to plan'),
        entityRef: z => fields.entityRef(z).optional(),
        cluster: fields.everyCluster,
        target: z => fields.target(z).optional(),
        skipTeardown: fields.skipTeardown,
        trialSeconds: fields.trialSeconds,
        ...fields.part,
        unregister: fields.unregister,
        pause: fields.pause,
        reserveFor: fields.reserveFor,
      },
      output: {
        summary: z => z.string().describe('The plans as plain text'),
        clusters: z => z.array(z.string()).describe('The clusters planned for'),
        blocked: z => z.boolean().describe('Whether any plan has a blocker'),
        blockers: z => z.array(z.string()).describe('What stops the action'),
        warnings: z => z.array(z.string()).describe('What to know first'),
        removes: z =>
          z.array(z.string()).describe('What goes, as Kind/namespace/name'),
        unknownEffects: z =>
          z.array(z.string()).describe('The names to acknowledge'),
        needsReason: z =>
          z.boolean().describe('Whether an environment asks for a reason'),
        needsApproval: z =>
          z.boolean().describe('Whether it would wait for a second person'),
      },
    },
    async handler(ctx) {
      const { skipTeardown, unregister, pause, reserveFor, ...request } =
        ctx.input;
      const plans = await makePlans(await Session.toRead(services, ctx), {
        ...request,
        options: {
          skipTeardown,
          unregister,
          pause,
          ...reserveFor,
          ...fields.componentOptions(ctx.input),
        },
      });
      // Neither the confirmation nor the plan's id: a later step could confirm with them in the user's place.
      const blockers = plans.flatMap(plan => plan.blockers);
      const warnings = plans.flatMap(plan => plan.warnings);
      const effects = plans.flatMap(plan => plan.unknownEffects);
      ctx.output('summary', plans.map(describePlan).join('\n\n'));
      ctx.output(
        'clusters',
        plans.map(plan => plan.cluster),
      );
      ctx.output('blocked', blockers.length > 0);
      ctx.output(
        'blockers',
        blockers.map(note => note.message),
      );
      ctx.output(
        'warnings',
        warnings.map(note => note.message),
      );
      ctx.output(
        'removes',
        plans.flatMap(plan => plan.removes.map(describeRef)),
      );
      ctx.output('unknownEffects', [...new Set(effects.map(one => one.name))]);
      const { needsReason, approvals } = policyOfJob(plans);
      ctx.output('needsReason', needsReason);
      ctx.output('needsApproval', approvals.length > 0);
    },
  });
}
