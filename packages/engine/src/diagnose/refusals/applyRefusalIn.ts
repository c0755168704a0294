import { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { objectsNamed } from '../../cluster/graph/objectsNamed';
import { knownKinds } from '../../cluster/kinds/knownKinds';
import { named } from '../../cluster/kinds/named';
import { Job } from '../../cluster/kinds/workloads/Job';
import type { ClusterObject } from '../../model/ClusterObject';
import { isDefined } from '../../model/util/collections';
import { timeOf } from '../../model/util/time';
import { code, excerpt } from '../../model/util/wording';
import type { Problem } from '../rule/Problem';
import { failingWebhook, sharedCauseOf } from './failingWebhook';

/** Why the cluster did not take an object that Helm, Flux or Argo CD applied. */
export interface ApplyRefusal
  extends Pick<Problem, 'advice' | 'cause' | 'title'> {
  clause: string;
  chain: ClusterObject[];
  waitsOn: ClusterObject[];
  /** Applying the same again must fail as well. */
  isFinal: boolean;
}

interface Attempt {
  graph: ClusterGraph;
  message: string;
  /** Where its objects go, unless the message says. */
  namespace?: string;
  at?: string;
}

const INVALID =
  /\b([A-Z]\w{1,62})(?:\.[a-z0-9.-]{1,253})? \\?"([^"\\]{1,253})\\?" is invalid: (.*)/s;
const FIELD_ERROR = /([\w.[\]-]{1,200}): (?=Invalid value|Forbidden)/;
const UNCHANGEABLE =
  /immutable|may not (?:be )?change|can ?not (?:be )?change|updates to .{1,400} are forbidden|can not be less than/i;

const RECREATE_ANY =
  'Revert that change in Git. Or give the object a new name, or delete it and apply again, after checking what goes with it.';
const RECREATE: Record<string, string> = {
  StatefulSet:
    'Revert that change in Git. Or delete the StatefulSet with `--cascade=orphan`, which leaves its pods and claims, and apply again. A larger `volumeClaimTemplates` does not grow the existing claims: edit those themselves.',
  Job: 'Delete the old Job, so that the new one can be created and run. To avoid this, give the Job a new name with each change, or make it a hook.',
  PersistentVolumeClaim:
    'Revert that change in Git. Do not delete or force the claim: its data would go with it.',
  Deployment:
    'Revert that change in Git. Or delete the Deployment and apply again, which stops its pods until the new ones are ready; a new name avoids that gap.',
};

function liveObject(
  { graph, message, namespace }: Attempt,
  kind: string,
  name: string,
) {
  const all = objectsNamed(graph, kind, name);
  const only = all.length === 1 && !namespace ? all[0] : undefined;
  return (
    all.find(
      one =>
        !one.namespace ||
        one.namespace === namespace ||
        message.includes(`${one.namespace}/${name}`),
    ) ?? only
  );
}

/** Someone has cleared the way since. */
function wasReplaced(
  { graph, namespace, at }: Attempt,
  kind: string,
  live: ClusterObject | undefined,
): boolean {
  if (live)
    return at !== undefined && timeOf(live.creationTimestamp) > timeOf(at);
  const known = knownKinds.find(one => one.kind === kind);
  return (
    known !== undefined && graph.wasRead(known, namespace) && !graph.isFromFile
  );
}

function invalid(attempt: Attempt): ApplyRefusal | undefined {
  const [, kind, name, errors] = INVALID.exec(attempt.message) ?? [];
  if (!errors) return undefined;
  const live = liveObject(attempt, kind, name);
  const shared = { chain: [live].filter(isDefined), waitsOn: [] };
  const object = named({ kind, name });
  const parts = errors.split(FIELD_ERROR);
  const at = parts.findIndex(part => UNCHANGEABLE.test(part));
  if (at < 0)
    return {
      ...shared,
      clause: `${object} is not valid, with ${excerpt(
        errors.replace(/\s+/g, ' '),
        240,
      )}`,
      advice:
        'Correct that field in Git. Trying the same again fails the same way.',
      isFinal: true,
    };
  const field = at > 0 ? parts[at - 1] : 'spec';
  const which =
    kind === 'StatefulSet' && field === 'spec'
      ? 'an immutable field, such as `volumeClaimTemplates`, `selector` or `serviceName`,'
      : `the immutable ${code(field)}`;
  return {
    ...shared,
    clause: `${which} of ${object} cannot be changed`,
    advice: RECREATE[kind] ?? RECREATE_ANY,
    isFinal: !wasReplaced(attempt, kind, live),
  };
}

function leftOverJob(attempt: Attempt): ApplyRefusal | undefined {
  const name = /jobs\.batch \\?"([^"\\]+)\\?" already exists/.exec(
    attempt.message,
  )?.[1];
  if (!name) return undefined;
  const job = liveObject(attempt, Job.kind, name);
  return {
    clause: `${named({
      kind: Job.kind,
      name,
    })} already exists, left from an earlier attempt`,
    advice:
      'Remove that Job first. With `before-hook-creation` in its `helm.sh/hook-delete-policy`, Helm does so itself.',
    chain: [job].filter(isDefined),
    waitsOn: [job].filter(isDefined),
    isFinal: !wasReplaced(attempt, Job.kind, job),
  };
}

function foreignObject(attempt: Attempt): ApplyRefusal | undefined {
  const [, kind, name, namespace] =
    /(\w+) "([^"]+)" in namespace "([^"]*)" exists and cannot be imported/.exec(
      attempt.message,
    ) ?? [];
  if (!name) return undefined;
  const live = liveObject({ ...attempt, namespace }, kind, name);
  return {
    clause: `${named({
      kind,
      name,
    })} already exists, and does not belong to this release`,
    advice:
      'Rename one of the two, or hand the object over by giving it this release’s `meta.helm.sh` annotations and `managed-by` label. It is then deleted with the release.',
    chain: [live].filter(isDefined),
    waitsOn: [],
    isFinal: false,
  };
}

/** The same input gives the same error. */
const WRONG_INPUT =
  /(?:execution error at|(?:YAML )?parse error (?:at|on)|template: \S+:\d+|values don't meet the spec|only dynamically provisioned pvc can be resized).*/s;

function wrongInput({ message }: Attempt): ApplyRefusal | undefined {
  const immutable = /\S*: field is immutable/.exec(message)?.[0];
  const error = WRONG_INPUT.exec(message)?.[0] ?? immutable;
  if (!error) return undefined;
  return {
    clause: `what it asks for is refused with ${excerpt(
      error.replace(/\s+/g, ' '),
      240,
    )}`,
    advice:
      error === immutable
        ? RECREATE_ANY
        : 'Correct that in Git. Trying the same again fails the same way.',
    chain: [],
    waitsOn: [],
    isFinal: true,
  };
}

function byWebhook({ graph, message }: Attempt): ApplyRefusal | undefined {
  const webhook = failingWebhook(graph, message);
  if (!webhook) return undefined;
  const { clause, advice, declaredBy, isDown, waitsOn = [] } = webhook;
  return {
    clause,
    advice,
    ...sharedCauseOf(webhook),
    chain: [declaredBy].filter(isDefined),
    waitsOn,
    isFinal: !isDown && UNCHANGEABLE.test(message),
  };
}

/** Reads the error of a root's last attempt. */
export function applyRefusalIn(
  graph: ClusterGraph,
  root: ClusterObject,
  attempt: Omit<Attempt, 'graph'>,
): ApplyRefusal | undefined {
  // A destination that is not in view has an empty graph.
  const destination =
    graph.destinationOf(root) ??
    new ClusterGraph({ objects: [], coverage: [] }, []);
  const full = { ...attempt, graph: destination };
  return (
    byWebhook(full) ??
    invalid(full) ??
    leftOverJob(full) ??
    foreignObject(full) ??
    wrongInput(full)
  );
}

/** The part of a problem that follows from a refusal. An object that was refused is not explained by how its older version is doing. */
export function ledBy({ chain, waitsOn, cause, title }: ApplyRefusal) {
  return { chain, waitsOn, cause, title, keepsChain: true };
}
