import {
  actionDefinitions,
  OpenPlan,
  takesWholeEntity,
  type Plan,
} from 'backstage-plugin-reconciliation-health-common';
import type { ActionRequest } from '../../actions/ActionRequest';
import { useActions } from '../../actions/ActionsContext';
import { Choice } from '../common/Choice';
import { Notice } from '../common/Notice';
import { SmallButton } from '../common/SmallButton';
import { JobChoices } from './JobChoices';

interface Props {
  request: ActionRequest;
  plans: OpenPlan[];
  disabled?: boolean;
}

/** What the user may choose about a plan. A choice is part of what is confirmed, so each change makes a new plan. */
export function PlanChoices(props: Props) {
  return (
    <>
      {takesWholeEntity(props.request.action) && <JobChoices {...props} />}
      <OwnChoice {...props} />
    </>
  );
}

function OwnChoice({ request, plans, disabled }: Props) {
  const plan = plans.at(0);
  const { action, options = {} } = request;
  const { options: offered = [], destroysData } = actionDefinitions[action];
  const actions = useActions();
  const choose = (chosen: ActionRequest['options']) =>
    actions.plan({ ...request, options: { ...options, ...chosen } });

  if (
    offered.includes('skipTeardown') &&
    (options.skipTeardown || plans.some(hasTeardown))
  )
    return (
      <Choice
        label="Skip the teardown"
        meaning="Its Job does not run, so whatever it would clean up stays behind. The operation records this choice."
        checked={!!options.skipTeardown}
        disabled={disabled}
        onChange={skipTeardown => choose({ skipTeardown })}
      />
    );
  if (offered.includes('pause') && (options.pause || canPause(plan)))
    return (
      <Choice
        label="Pause what would undo it, and roll back"
        meaning="Nothing from Git reaches the cluster until you resume it. A finding says so meanwhile."
        checked={!!options.pause}
        disabled={disabled}
        onChange={pause => choose({ pause })}
      />
    );
  // The entity has to outlast all clusters but the last.
  if (offered.includes('unregister') && plans.length < 2)
    return (
      <Choice
        label="Also unregister the catalog entity"
        meaning="Its pages go, and this operation's record stays under Retained data. If discovery or a registered file still lists the entity, it comes back."
        checked={!!options.unregister}
        disabled={disabled}
        onChange={unregister =>
          actions.plan({
            ...request,
            ...(plan && { cluster: plan.cluster, clusters: [plan.cluster] }),
            options: { ...options, unregister },
          })
        }
      />
    );
  if (offered.includes('namespace'))
    return (
      <div>
        <SmallButton
          disabled={disabled}
          onClick={() => actions.plan({ ...request, isEditing: true })}
        >
          Choose another namespace or name
        </SmallButton>
      </div>
    );
  if (destroysData && plan?.blockers.length === 0)
    return (
      <Notice look="destroys" title="This destroys the data for good">
        The storage itself is erased. Nothing here can bring it back.
      </Notice>
    );
  return null;
}

/** A blocked plan has no steps, but skipping is one way past a teardown that blocks it. */
function hasTeardown(plan: Plan): boolean {
  return (
    plan.steps.some(step => 'teardown' in step) ||
    plan.blockers.some(({ code }) => code === 'teardown-not-suspended')
  );
}

function canPause(plan?: Plan): boolean {
  const codes = plan?.blockers.map(({ code }) => code) ?? [];
  return codes.includes('would-be-undone') && !codes.includes('cannot-pause');
}
