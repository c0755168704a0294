import type { Limit } from 'p-limit';
import { type Access, redact } from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { ClusterRequestError } from '../connection/ClusterRequestError';
import { requestJson } from '../connection/requestJson';
import { allows, type ResourceRule } from './allows';

const API_VERSION = 'authorization.k8s.io/v1';
const timeoutMs = 10_000;
const maxDetailLength = 300;

/** A review of rules needs a namespace. None can have this name, so only cluster-wide bindings count in it. */
const NO_NAMESPACE = 'no.namespace';

interface Rules {
  resourceRules?: ResourceRule[] | null;
  incomplete?: boolean;
}

interface Decision {
  allowed?: boolean;
  denied?: boolean;
  evaluationError?: string;
}

function once<T>(answers: Map<string, T>, key: string, ask: () => T): T {
  const answer = answers.get(key) ?? ask();
  answers.set(key, answer);
  return answer;
}

/** What a cluster says of its caller's rights. No question is asked twice. */
export class AccessReviews {
  private readonly rules = new Map<string, Promise<Rules>>();
  private readonly decisions = new Map<string, Promise<boolean>>();

  constructor(
    private readonly connection: ClusterConnection,
    private readonly signal: AbortSignal,
    private readonly inTurn: Limit,
  ) {}

  async allow(access: Access): Promise<boolean> {
    const { namespace = NO_NAMESPACE } = access;
    const { resourceRules, incomplete } = await once(
      this.rules,
      namespace,
      () => this.review<Rules>('SelfSubjectRulesReview', { namespace }),
    );
    if (resourceRules?.some(rule => allows(rule, access))) return true;
    if (!incomplete) return false;
    // A webhook authorizer lists no rules, and is asked case by case. It seldom tells one name from another.
    return (
      (await this.decide({ ...access, name: undefined })) ||
      (await this.decide(access))
    );
  }

  private decide({ verb, group, namespace, name, ...access }: Access) {
    const [resource, subresource] = access.resource.split('/');
    const asked = { verb, group, resource, subresource, namespace, name };
    return once(this.decisions, JSON.stringify(asked), async () => {
      const { allowed, denied, evaluationError } = await this.review<Decision>(
        'SelfSubjectAccessReview',
        { resourceAttributes: asked },
      );
      if (!allowed && !denied && evaluationError)
        throw new ClusterRequestError(
          `The cluster's authorizer failed: ${redact(evaluationError).slice(
            0,
            maxDetailLength,
          )}`,
        );
      return allowed === true;
    });
  }

  private async review<T>(kind: string, spec: object): Promise<T> {
    const answer = await this.inTurn(() =>
      requestJson<{ status?: T } | null>(this.connection, {
        method: 'POST',
        path: `/apis/${API_VERSION}/${kind.toLowerCase()}s`,
        body: { apiVersion: API_VERSION, kind, spec },
        signal: this.signal,
        timeoutMs,
      }),
    );
    if (!answer?.status)
      throw new ClusterRequestError(`The answer is not a ${kind}.`);
    return answer.status;
  }
}
