import {
  clustersOf,
  hasStarted,
  isOpen,
  titleOf,
  type OperationSummary,
} from 'backstage-plugin-reconciliation-health-common';
import { useActions } from '../../actions/ActionsContext';
import { idOfJob, jobsAmong, useJob } from '../../actions/useJob';
import { useOperations } from '../../actions/useOperations';
import { Facts } from '../common/Facts';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { Sentence } from '../common/Sentence';
import { nameClusters } from '../common/nameClusters';
import { useTextStyles } from '../common/useTextStyles';
import { RestoreButton } from './RestoreButton';
import { lookOfTrials, TrialStanding } from './TrialStanding';
import {
  currentStepOf,
  describeHold,
  statusOf,
  teardownFailureOf,
} from './operationStatus';
import { requestStandingOf } from './requestStandingOf';
import { isRestorable } from './useCancel';
import { whoAndWhen } from './whoAndWhen';
import { ShowProgressButton } from './ShowProgressButton';

export function RunningOperations() {
  const text = useTextStyles();
  const running = useOperations().answer?.items.filter(isOpen);
  if (!running?.length) return null;
  return (
    <Panel title="In progress">
      <div className={text.tightStack}>
        {jobsAmong(running).map(job =>
          hasStarted(job[0]) ? (
            <RunningJob key={idOfJob(job)} job={job} />
          ) : (
            <OpenRequest key={idOfJob(job)} job={job} />
          ),
        )}
      </div>
    </Panel>
  );
}

function OpenRequest({ job }: { job: OperationSummary[] }) {
  const text = useTextStyles();
  const [request] = job;
  return (
    <Notice
      look="waiting"
      title={
        <Sentence text={`${statusOf(request).label}: ${titleOf(request)}`} />
      }
    >
      <div className={text.tightStack}>
        <p className={text.body}>
          <Sentence
            text={request.approval ? requestStandingOf(request.approval) : ''}
          />
        </p>
        <Facts>{whoAndWhen(request)}</Facts>
        <div>
          <ShowProgressButton id={idOfJob(job)} label="Show request" />
        </div>
      </div>
    </Notice>
  );
}

function RunningJob({ job }: { job: OperationSummary[] }) {
  const text = useTextStyles();
  const { showOperation } = useActions();
  const id = idOfJob(job);
  const { answer = [], failure, refresh } = useJob(id);
  const running = answer.filter(({ state }) => state === 'running');
  const trials = running.flatMap(
    ({ trial, heldBy }) => (!heldBy && trial) || [],
  );
  const lines = running
    .filter(({ trial, heldBy }) => !trial || heldBy)
    .map(one =>
      [
        job.length > 1 && `In \`${one.cluster}\`:`,
        one.heldBy ? describeHold(one.heldBy) : currentStepOf(one),
        teardownFailureOf(one),
      ]
        .filter(Boolean)
        .join(' '),
    );
  const moving = running.some(({ heldBy }) => heldBy) ? 'paused' : 'working';
  const usual = trials.length > 0 ? lookOfTrials(trials) : moving;
  const look = running.some(teardownFailureOf) ? 'warning' : usual;

  return (
    <Notice
      look={failure ? 'offline' : look}
      title={<Sentence text={titleOf(job[0])} />}
    >
      <div className={text.tightStack}>
        {failure ? (
          `Its progress could not be read: ${failure.message}`
        ) : (
          <>
            {trials.length > 0 && <TrialStanding trials={trials} />}
            {lines.map(line => (
              <p key={line} className={text.body}>
                <Sentence text={line} />
              </p>
            ))}
          </>
        )}
        <Facts>
          {whoAndWhen(job[0])}
          {job.length > 1 && nameClusters(job.flatMap(clustersOf))}
        </Facts>
        <div className={text.row} style={{ gap: 8 }}>
          {isRestorable(running) && (
            <RestoreButton
              operations={running}
              onRestoring={() => {
                refresh();
                showOperation(id);
              }}
            />
          )}
          <ShowProgressButton id={id} />
        </div>
      </div>
    </Notice>
  );
}
