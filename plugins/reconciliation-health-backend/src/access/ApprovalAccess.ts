import type { AuthService } from '@backstage/backend-plugin-api';
import {
  ApprovalNeed,
  describeNeed,
  ReaderRights,
} from 'backstage-plugin-reconciliation-health-common';
import { ChangeRules } from '../config/Environment';
import { Settings } from '../config/Settings';
import type { ActionAccess, Heading } from './ActionAccess';
import { Caller } from './Caller';

/** Who may decide on a request. It goes by today's config, so that a group which was taken out cannot approve old ones. */
export class ApprovalAccess {
  constructor(
    private readonly services: {
      actions: ActionAccess;
      auth: AuthService;
      settings: Pick<Settings, 'environments'>;
    },
  ) {}

  /** They have to see what they approve, though they may be no owner of it. */
  isListed(caller: Caller, { approval }: Heading): boolean {
    return Boolean(
      approval?.needs.some(need =>
        this.rulesOf(need)?.approvers?.some(ref =>
          caller.ownershipRefs.includes(ref),
        ),
      ),
    );
  }

  /** `job` are operations that share one request. */
  async rightsOf(
    caller: Caller,
    job: readonly Heading[],
  ): Promise<ReaderRights> {
    const { actions, auth } = this.services;
    const { credentials, name, ownershipRefs } = caller;
    const [{ action, approval, entityRef, startedBy }] = job;
    const refusalOf = await actions.gateFor(caller, entityRef, [action]);
    const couldAct = !job.some(refusalOf);
    const isRequester =
      name.toLocaleLowerCase('en-US') === startedBy.toLocaleLowerCase('en-US');
    const rights = { mayCancel: couldAct, isRequester, decidesFor: [] };
    // A template or another plugin can hold a user's token, and must not decide in their name.
    if (!auth.isPrincipal(credentials, 'user') || credentials.principal.actor)
      return {
        ...rights,
        whyNotDecide:
          'Only a person can approve or reject, and no service can for them.',
      };
    if (isRequester)
      return {
        ...rights,
        whyNotDecide: 'Nobody decides on their own request.',
      };

    const needs = approval?.needs ?? [];
    const decidesFor = needs
      .filter(need => {
        const rules = this.rulesOf(need);
        return (
          rules &&
          (rules.approvers?.some(ref => ownershipRefs.includes(ref)) ??
            couldAct)
        );
      })
      .map(({ environment }) => environment);
    if (decidesFor.length > 0) return { ...rights, decidesFor };
    const whoMay = needs.map(need => {
      const rules = this.rulesOf(need);
      return rules
        ? describeNeed({ ...need, approvers: rules.approvers })
        : `Environment \`${need.environment}\` is no longer configured, so it has to be asked for again.`;
    });
    return {
      ...rights,
      whyNotDecide: `You are not one of its approvers. ${whoMay.join(' ')}`,
    };
  }

  private rulesOf({ environment }: ApprovalNeed): ChangeRules | undefined {
    return this.services.settings.environments.find(
      ({ name }) => name === environment,
    )?.actions;
  }
}
