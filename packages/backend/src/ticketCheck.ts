import type { PlanCheck } from 'backstage-plugin-reconciliation-health-node/checks';

/** Destroying production data needs an approved change ticket, named in the reason. */
export function ticketCheck(
  isApproved: (ticket: string, signal: AbortSignal) => Promise<boolean>,
): PlanCheck {
  return {
    id: 'change-ticket',
    async check({ plan, environments, stage, reason = '', signal }) {
      if (plan.action !== 'purge-data' || !environments.includes('prod'))
        return {};
      const advice = 'Name an approved ticket, such as `CHG-1`, in the reason.';
      if (stage === 'planning') return { warnings: [advice] };
      const [ticket] = /\bCHG-\d+\b/.exec(reason) ?? [];
      return ticket && (await isApproved(ticket, signal))
        ? {}
        : { blockers: [advice] };
    },
  };
}
