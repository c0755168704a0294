import type { CustomObject } from '../../cluster/fields/CustomObject';
import type { Signal } from '../../cluster/health/conventions/Signal';
import { judgeCustom } from '../../cluster/health/customHealth';
import { isSupersededRun } from '../../cluster/health/isSupersededRun';
import { unwellAmong } from '../../cluster/health/unwellAmong';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { titled } from '../../cluster/kinds/named';
import {
  ageOf,
  earliest,
  hasLasted,
  HOUR,
  MINUTE,
} from '../../model/util/time';
import { code, excerpt } from '../../model/util/wording';
import { conditionFacts, fact } from '../rule/evidence';
import type { Problem } from '../rule/Problem';
import { defineRule } from '../rule/Rule';

/** Many operators report errors while what a new object needs is still being made. */
const FRESH_GRACE = 5 * MINUTE;
/** "Not ready", with no failure named, is also what a restart looks like. */
const UNREADY_GRACE = 5 * MINUTE;
/** Cloud databases and clusters do take most of an hour. */
const PROGRESS_LIMIT = 2 * HOUR;
const MAX_SIGNALS = 5;
const REMARKS = [
  'message',
  'reason',
  'errorMessage',
  'failureMessage',
  'error',
];

function remarkOf({ status }: CustomObject, { condition, field = '' }: Signal) {
  const beside = field.slice(0, field.lastIndexOf('.') + 1);
  return (
    condition?.message ??
    REMARKS.filter(key => beside + key !== field)
      .map(key => status.fields?.[beside + key])
      .find(Boolean)
  );
}

function statementOf(object: CustomObject, signal: Signal): string {
  const { condition, field = '' } = signal;
  const remark = remarkOf(object, signal);
  const said = condition
    ? `${code([condition.type, condition.status].filter(Boolean).join('='))}${
        condition.reason ? ` (${code(condition.reason.slice(0, 80))})` : ''
      }`
    : `${code(field)} as ${excerpt(object.status.fields?.[field] ?? '')}`;
  return `it reports ${said}${remark ? `: ${excerpt(remark)}` : ''}`;
}

export const customResourceUnwell = defineRule({
  id: 'custom-resource-unwell',
  entries: {
    'custom-resource.degraded': {
      title: 'A custom resource is degraded',
      meaning:
        'It is more than 5 minutes old, and its status names a failure or has said “not ready” for 5 minutes. What it owns has no finding that explains it. An earlier run with a successor is left out.',
      causes: [
        'Its spec is invalid.',
        'Its operator cannot reach, or may not use, what it manages.',
      ],
      fix: 'Correct what its status names. If the status is misread, state the kind’s own states in the config.',
    },
    'custom-resource.stuck': {
      title: 'A custom resource does not become ready',
      meaning: 'Its `Ready` condition has been on its way for 2 hours.',
      causes: [
        'It waits for something that does not come.',
        'Its operator is down.',
      ],
      fix: 'Look at what it waits for, and at its operator.',
    },
  },
  check(object: CustomObject, context) {
    if (!isCustomKind(object) || object.deletionTimestamp) return undefined;
    const { graph, now } = context;
    const { health, signals } = judgeCustom(object, context);
    const [first] = signals;
    if (health !== 'degraded' && health !== 'progressing') return undefined;
    if (!first || isSupersededRun(object, context)) return undefined;

    const shown = signals.slice(0, MAX_SIGNALS);
    const since = earliest(
      shown.map(({ condition }) => condition?.lastTransitionTime),
    );
    const shared = {
      severity: 'warning',
      subject: object,
      waitsOn: unwellAmong(graph.targetsOf(object, 'owns'), context),
      evidence: shown.flatMap(signal =>
        signal.field
          ? [
              ...fact(
                `status.${signal.field}`,
                object.status.fields?.[signal.field],
              ),
              ...fact('Message', remarkOf(object, signal)),
            ]
          : conditionFacts(signal.condition),
      ),
      since,
    } satisfies Partial<Problem>;

    if (health === 'progressing') {
      const isOverdue = shown.some(
        ({ condition }) =>
          condition?.type === 'Ready' &&
          ageOf(condition.lastTransitionTime, now) > PROGRESS_LIMIT,
      );
      return {
        ...shared,
        code: 'custom-resource.stuck',
        role: isOverdue ? 'symptom' : 'echo',
        summary: `${titled(object)} is still not ready: ${statementOf(
          object,
          first,
        )}.`,
        advice: `Look at what it waits for, and check that the operator of ${code(
          object.group,
        )} is running.`,
      };
    }
    const hasSettled =
      hasLasted(object.creationTimestamp, FRESH_GRACE, now) &&
      (first.meaning === 'failed' || hasLasted(since, UNREADY_GRACE, now));
    return {
      ...shared,
      code: 'custom-resource.degraded',
      role: hasSettled ? 'symptom' : 'echo',
      summary: `${titled(object)} is degraded: ${statementOf(object, first)}.`,
      advice: `Correct what its status names. Its events and the log of the operator of ${code(
        object.group,
      )} say more. Do not delete it to try again before you know what its operator would remove with it.`,
    };
  },
});
