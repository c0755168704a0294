import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { writersOf } from '../../cluster/graph/followLinks';
import { isMissing } from '../../cluster/graph/isMissing';
import { ConfigMap } from '../../cluster/kinds/core/ConfigMap';
import { named, titled } from '../../cluster/kinds/named';
import {
  containersOf,
  namedContainer,
} from '../../cluster/kinds/workloads/containersOf';
import type { Pod } from '../../cluster/kinds/workloads/Pod';
import { isDefined } from '../../model/util/collections';
import { isYounger, MINUTE } from '../../model/util/time';
import { code } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import { awaitedWriter } from './awaitedWriter';
import type { PodCheck } from './PodTrouble';
import { eventsWith, isBeingSetUp, scheduledAt } from './startup';

export const missingConfigEntries = {
  'pod.missing-config': {
    title: 'A Secret, ConfigMap or key is missing',
    meaning:
      'The pod has waited a minute for a Secret, a ConfigMap or a key in one. The name comes from the kubelet’s message, since scans do not read Secrets.',
    causes: [
      'It was never created, or is in another namespace.',
      'The operator that writes it is failing.',
    ],
    fix: 'Create it or correct the reference. The kubelet tries again.',
  },
} satisfies Entries;
type Code = keyof typeof missingConfigEntries;

/** An operator may write the Secret just after the pod is created. */
const CONFIG_GRACE = MINUTE;

interface Lack {
  kind: string;
  name: string;
  key?: string;
  message?: string;
}

function lackIn(pod: Pod, message = ''): Lack | undefined {
  const kindOf = (word: string) =>
    /^secret/i.test(word) ? 'Secret' : 'ConfigMap';
  const whole = /\b(secret|configmap)s? "([^"]+)" not found/i.exec(message);
  if (whole) return { kind: kindOf(whole[1]), name: whole[2], message };
  const variable =
    /couldn't find key (\S+) in (Secret|ConfigMap) (?:[^/\s]+\/)?(\S+)/.exec(
      message,
    );
  if (variable)
    return { kind: variable[2], name: variable[3], key: variable[1], message };
  const [, volumeName, word, key] =
    /volume "([^"]+)".*non-existent (secret|config) key: (\S+)/.exec(message) ??
    [];
  const volume = key
    ? pod.spec.volumes?.find(({ name }) => name === volumeName)
    : undefined;
  const name = volume?.secret?.secretName ?? volume?.configMap?.name;
  return name ? { kind: kindOf(word), name, key, message } : undefined;
}

function lackOfVolume(graph: ClusterGraph, pod: Pod): Lack | undefined {
  if (!isBeingSetUp(pod)) return undefined;
  const reported = eventsWith(graph, pod, 'FailedMount')
    .map(({ message }) => lackIn(pod, message))
    .filter(isDefined)
    .find(
      ({ kind, name, key }) =>
        key || !graph.find({ group: '', kind, namespace: pod.namespace, name }),
    );
  // Events expire, and ConfigMaps can be checked directly. Secrets are never read.
  const name = pod.spec.volumes?.find(
    ({ configMap }) =>
      !configMap?.optional &&
      isMissing(graph, ConfigMap, pod.namespace, configMap?.name),
  )?.configMap?.name;
  return reported ?? (name ? { kind: 'ConfigMap', name } : undefined);
}

export const missingConfig: PodCheck<Code> = (pod, context) => {
  const { graph, now } = context;
  const since = scheduledAt(pod);
  if (since && isYounger(since, CONFIG_GRACE, now)) return undefined;
  const container = containersOf(pod).find(
    ({ status }) =>
      status.state?.waiting?.reason === 'CreateContainerConfigError',
  );
  const lack = container
    ? lackIn(
        pod,
        container.status.state?.waiting?.message ??
          eventsWith(graph, pod, 'Failed').at(0)?.message,
      )
    : lackOfVolume(graph, pod);
  if (!lack) return undefined;

  const { kind, name, key, message } = lack;
  const [writer] =
    kind === 'Secret' ? writersOf(graph, pod.namespace, name) : [];
  const configMap =
    kind === 'ConfigMap'
      ? graph.get(ConfigMap, pod.namespace, name)
      : undefined;
  return {
    code: 'pod.missing-config',
    sharedCause: `${pod.namespace ?? ''}/${kind}/${name}`,
    title: `${titled(lack)} ${
      key ? 'lacks a key that pods need' : 'does not exist'
    }.`,
    predicate: `cannot start: its ${
      container ? namedContainer(container) : 'pod'
    } needs ${named(lack)}, which ${
      key ? `has no key ${code(key)}` : 'does not exist'
    }.`,
    chain: [configMap ?? writer].filter(isDefined),
    evidence: [
      ...fact(
        container ? 'CreateContainerConfigError' : 'FailedMount',
        message,
      ),
      ...fact(
        'Keys of the ConfigMap',
        configMap?.spec.keys?.slice(0, 20).join(', '),
      ),
    ],
    advice: writer
      ? `${titled(
          writer,
        )} writes that Secret, so correct it there, or correct the reference. The kubelet tries again by itself.`
      : `${
          key
            ? `Add the key to the ${kind}`
            : `Create the ${kind} in the pod's namespace`
        }, or correct the reference. If an operator should write it, check that operator. The kubelet tries again by itself.`,
    since,
    ...(writer && awaitedWriter(pod, [name], context)),
  };
};
