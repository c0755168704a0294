import type { LoggerService } from '@backstage/backend-plugin-api';
import type {
  PlanCheck,
  PlanChecksExtensionPoint,
  PlanToCheck,
} from 'backstage-plugin-reconciliation-health-node/checks';
import { once } from 'node:events';
import { type PlanNote, redact } from 'reconciliation-health-engine';
import { describeError } from '../../util/describeError';

const VETOED = 'vetoed';
const CHECK_FAILED = 'check-failed';
const MAX_NOTES = 20;
const MAX_LENGTH = 1000;

interface Notes {
  blockers: PlanNote[];
  warnings: PlanNote[];
}

export function isFromCheck({ code }: PlanNote): boolean {
  return code === VETOED || code === CHECK_FAILED;
}

/** `false`, or a misspelt key, must not pass for consent. */
function readResult(id: string, result: unknown): Notes {
  if (typeof result !== 'object' || !result || Array.isArray(result))
    throw new Error('It did not answer with an object.');
  const {
    blockers = [],
    warnings = [],
    ...rest
  } = result as Record<string, unknown>;
  const notesOf = (code: string, texts: unknown) => {
    if (
      Object.keys(rest).length > 0 ||
      !Array.isArray(texts) ||
      texts.some(text => typeof text !== 'string')
    )
      throw new Error(
        'It may answer only with `blockers` and `warnings`, each a list of sentences.',
      );
    return texts.slice(0, MAX_NOTES).map(text => ({
      code,
      message: `The check \`${id}\` says: ${redact(text).slice(0, MAX_LENGTH)}`,
    }));
  };
  return {
    blockers: notesOf(VETOED, blockers),
    warnings: notesOf('check-warning', warnings),
  };
}

/** The checks that modules have added. */
export class PlanChecks implements PlanChecksExtensionPoint {
  private readonly checks: PlanCheck[] = [];

  addCheck(check: PlanCheck): void {
    if (this.checks.some(({ id }) => id === check.id))
      throw new Error(`A plan check with the id ${check.id} exists already.`);
    this.checks.push(check);
  }

  async run(
    subject: Omit<PlanToCheck, 'signal'>,
    { logger, timeoutMs }: { logger: LoggerService; timeoutMs: number },
  ): Promise<Notes> {
    const runOne = async (one: PlanCheck): Promise<Notes> => {
      const signal = AbortSignal.timeout(timeoutMs);
      try {
        const result = await Promise.race([
          one.check({ ...structuredClone(subject), signal }),
          once(signal, 'abort').then(() => signal.throwIfAborted()),
        ]);
        return readResult(one.id, result);
      } catch (error) {
        // Its error is not meant for users, and may name what they must not know.
        logger.warn(`The plan check ${one.id} failed: ${describeError(error)}`);
        const message = `The check \`${one.id}\` ${
          signal.aborted ? 'did not answer in time' : 'failed'
        }, so it is not known whether this is allowed. Try again, or ask an administrator to read the backend's log.`;
        return { blockers: [{ code: CHECK_FAILED, message }], warnings: [] };
      }
    };
    const results = await Promise.all(this.checks.map(runOne));
    return {
      blockers: results.flatMap(({ blockers }) => blockers),
      warnings: results.flatMap(({ warnings }) => warnings),
    };
  }
}
