import { titled } from '../../cluster/kinds/named';
import { refKey, toRef } from '../../model/Ref';
import { isDefined } from '../../model/util/collections';
import { redact } from '../../model/util/redact';
import { code } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import { defineRule } from '../rule/Rule';
import { LOG_ALERT, logAlertKinds, logAlertTextOf } from './logAlertTargets';

const MAX_LINE_LENGTH = 1000;

export const logAlert = defineRule({
  id: 'log-alert',
  kinds: logAlertKinds,
  entries: {
    'workload.log-alert': {
      title: 'A workload logged its alert text',
      meaning:
        'The recent log of one of its 3 newest pods contains the text of its `reconciliation-health/log-alert` annotation. Only users who may read the workload’s logs see the line.',
      causes: [
        'The program reports a failure that leaves no trace in the API.',
      ],
      fix: 'Fix what the line reports. The finding clears an hour after the last match, or when its pods have been replaced and their successors have none.',
    },
    'workload.log-unreadable': {
      title: 'A log alert cannot be checked',
      meaning: 'The workload asks for a log alert, but reading its log failed.',
      causes: [
        'The plugin may not get `pods/log`.',
        'The node does not answer.',
      ],
      fix: 'Grant the right, or remove the annotation.',
    },
  },
  check(workload, { graph, observations }) {
    const text = logAlertTextOf(graph, workload);
    const seen = text && observations.logs?.get(refKey(workload));
    if (!text || !seen) return undefined;
    const shared = {
      stops: 'nothing' as const,
      subject: workload,
      chain: [graph.find(seen.pod)].filter(isDefined),
    };
    if ('error' in seen) {
      return {
        ...shared,
        code: 'workload.log-unreadable',
        severity: 'info',
        summary: `${titled(
          workload,
        )} asks for a log alert, but its log could not be read.`,
        evidence: fact('Error', redact(seen.error)),
        advice: `Allow the plugin to get ${code(
          'pods/log',
        )} in this namespace, or remove the annotation ${code(LOG_ALERT)}.`,
      };
    }
    return {
      ...shared,
      code: 'workload.log-alert',
      severity: 'warning',
      summary: `${titled(workload)} has logged its alert text ${code(text)}.`,
      evidence: [
        {
          label: 'Log line',
          text: redact(seen.line).slice(0, MAX_LINE_LENGTH),
          preformatted: true,
          restrictedTo: toRef(workload),
        },
        ...fact('Container', seen.container),
        ...fact('Matching lines in the tail', seen.count),
      ],
      advice:
        'Fix what the line reports. This clears an hour after the last match, or when its pods have been replaced and their successors have none.',
      since: seen.at,
    };
  },
});
