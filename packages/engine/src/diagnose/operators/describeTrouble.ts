import type { CustomObject } from '../../cluster/fields/CustomObject';
import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { followLinks, linksOf } from '../../cluster/graph/followLinks';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import type { Signal } from '../../cluster/health/conventions/Signal';
import {
  judgeResource,
  type ResourceState,
} from '../../cluster/health/judgeResource';
import { named, titled } from '../../cluster/kinds/named';
import {
  descriptionOf,
  remedyFor,
} from '../../cluster/operators/describedKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Link } from '../../model/Link';
import { byNewest } from '../../model/util/time';
import { code, excerpt, sentences } from '../../model/util/wording';
import {
  complaintFacts,
  complaintsOf,
  withoutRepeats,
} from '../rule/complaintsOf';
import { conditionFacts, fact } from '../rule/evidence';
import type { Problem } from '../rule/Problem';

type Words = Pick<Problem, 'summary' | 'advice' | 'evidence' | 'chain'>;

function statementOf(
  object: CustomObject,
  { condition, field }: Signal,
): string | undefined {
  if (condition)
    return `${code(
      [condition.type, condition.status].filter(Boolean).join('='),
    )}${condition.reason ? ` (${code(condition.reason.slice(0, 80))})` : ''}`;
  return (
    field && `${code(field)} as ${excerpt(object.status.fields?.[field] ?? '')}`
  );
}

/** A file holds few kinds whole, and a composite lists what it has yet to create. */
function missingNeedOf(
  graph: ClusterGraph,
  object: ClusterObject,
): Link | undefined {
  return linksOf(object, 'needs').find(
    link => descriptionOf(link)?.plural && graph.isAbsent(link),
  );
}

/** Words an operator's trouble with the reason in the sentence, wherever the operator has put it. */
export function describeTrouble(
  context: RuleContext,
  object: CustomObject,
  { health, signals, described }: ResourceState,
  since: string | undefined,
): Words {
  const { graph } = context;
  const [signal] = signals;
  const details = [
    ...graph.targetsOf(object, 'owns'),
    ...followLinks(graph, object, 'needs'),
  ]
    .filter(part => descriptionOf(part)?.role === 'detail')
    .sort(byNewest)
    .slice(0, 1);
  const complaints = withoutRepeats([
    ...complaintsOf(graph, object, { signal, since }),
    ...details.flatMap(part => complaintsOf(graph, part, { since })),
  ]);
  const warning = complaints.find(({ from }) => from === 'event');
  // These operators keep a stock phrase in the status, and the reason in an event.
  const isWarningFuller =
    described && warning && warning.text.length > complaints[0].text.length;
  const first = isWarningFuller ? warning : complaints.at(0);
  const second = isWarningFuller
    ? undefined
    : [warning, ...complaints].find(one => one && one !== first);
  const missing = missingNeedOf(graph, object);
  const statement = statementOf(object, signal);
  const quoted = first && excerpt(first.text, 240);
  const usual = health === 'degraded' ? 'is degraded' : 'is still not ready';
  const reported = [statement && `it reports ${statement}`, quoted]
    .filter(Boolean)
    .join(': ');
  const reason = described?.says ? quoted ?? reported : reported;
  const operator = `the operator of ${code(object.group)}`;
  const usualAdvice =
    health === 'degraded'
      ? `Correct what its status names. Its events and the log of ${operator} say more. Do not delete it to try again before you know what its operator would remove with it.`
      : `Look at what it waits for, and check that ${operator} is running.`;
  return {
    chain: details.filter(
      part => judgeResource(part, context).health === 'degraded',
    ),
    summary: sentences(
      missing
        ? `${titled(object)} ${described?.says ?? usual}: ${named(
            missing,
          )}, which it names, does not exist.`
        : `${titled(object)} ${described?.says ?? usual}${
            reason ? `: ${reason}` : ''
          }.`,
      !missing &&
        second &&
        `${
          second.from === 'event' ? 'Its last warning says' : 'It also reports'
        } ${excerpt(second.text, 240)}.`,
    ),
    evidence: [
      ...signals
        .slice(0, 5)
        .flatMap(({ condition, field }) =>
          field
            ? fact(`status.${field}`, object.status.fields?.[field])
            : conditionFacts(condition),
        ),
      ...complaintFacts(
        complaints.filter(({ text }) =>
          signals.every(({ condition }) => condition?.message !== text),
        ),
      ),
    ],
    advice: missing
      ? `Create ${named(
          missing,
        )}, or correct its name and kind in the reference.`
      : remedyFor(
          object,
          [
            signal.condition?.reason,
            ...complaints.map(({ text }) => text),
          ].join(' '),
        ) ??
        described?.advice ??
        usualAdvice,
  };
}
