import {
  rollingAt,
  standingsAt,
  standingsKeyOf,
} from '../cluster/changes/standings';
import { isReconciled } from '../cluster/health/gitops/Reconciled';
import { memoryKeyOf } from '../cluster/health/gitops/recall';
import { isRolling } from '../cluster/kinds/workloads/workloadKinds';
import { recollectionOf } from '../diagnose/gitops/observeGitOps';
import { observeLostParents } from '../diagnose/zombies/observeLostParents';
import { Standings } from '../model/Change';
import { ClusterObject } from '../model/ClusterObject';
import { GitOpsRecollection } from '../model/GitOpsMemory';
import { LostParents, Observations } from '../model/Observations';
import { Stage } from '../model/tracking/Stage';
import { TrackedMap } from '../model/tracking/TrackedMap';
import { inSteps } from '../model/util/inSteps';
import { LiveGraph, Replacement } from './LiveGraph';

/**
 * What each round hands to the next. Without `gitOps` and `lostParents` a round is the first, and cannot tell since when
 * anything has been as it is.
 * @public
 */
export type Remembered = Pick<
  Observations,
  'gitOps' | 'lostParents' | 'revisions'
>;

const GITOPS = 'gitops-memory';
const STANDINGS = 'revision-standings';

/** Keeps what is remembered up to date, as `observeGitOps`, `observeLostParents` and `observeRevisions` would. */
export class Memories {
  private readonly gitOps = new TrackedMap<string, GitOpsRecollection>();
  private readonly revisions = new TrackedMap<string, Standings>();
  private readonly lostParents = new TrackedMap<string, string>();
  /** What a first round has none of. */
  private lacks: { gitOps?: boolean; lostParents?: boolean };
  private readonly recollecting: Stage<ClusterObject>;
  private readonly judging: Stage<string>;
  private readonly missing: Stage<'parents'>;
  /** The keys of recollections whose objects may have gone. */
  private readonly doubted = new Set<string>();

  constructor(
    private readonly live: LiveGraph,
    { gitOps, lostParents, revisions }: Remembered,
  ) {
    this.recollecting = live.stages.add();
    this.judging = live.stages.add();
    this.missing = live.stages.add();
    for (const key of this.gitOps.replace(gitOps ?? new Map()))
      this.doubted.add(key);
    for (const key of this.revisions.replace(revisions ?? new Map()))
      this.judging.mark(key);
    this.lostParents.replace(withTimes(lostParents));
    this.lacks = { gitOps: !gitOps, lostParents: !lostParents };
    this.missing.mark('parents');
  }

  get current(): Remembered {
    const { gitOps, lostParents, revisions } = this;
    return {
      revisions,
      ...(!this.lacks.gitOps && { gitOps }),
      ...(!this.lacks.lostParents && { lostParents }),
    };
  }

  /** A round must read the tracked map even while that is empty, to learn of what is put there. */
  get observations(): Observations {
    return {
      ...this.current,
      gitOps: this.gitOps,
      isGitOpsBlank: this.lacks.gitOps,
    };
  }

  note({ old, object }: Replacement): void {
    if (old) {
      this.recollecting.forget(old);
      for (const step of [GITOPS, STANDINGS])
        this.live.failures.put(step, old.key);
      if (isReconciled(old)) this.doubted.add(memoryKeyOf(old));
    }
    if (object && isReconciled(object)) this.recollecting.mark(object);
    const either = object ?? old;
    if (either && !either.cluster && isRolling(either))
      this.judging.mark(standingsKeyOf(either));
  }

  /** Works out what the round will hand on. The function that it gives does so, and tells which standings have changed. */
  *observe(): Generator<void, () => Map<string, Standings | undefined>> {
    const { context, failures } = this.live;
    const gitOps = new Map<string, GitOpsRecollection | undefined>(
      [...this.doubted].map(key => [key, undefined]),
    );
    this.doubted.clear();
    yield* inSteps(this.recollecting.take().filter(isReconciled), object =>
      gitOps.set(
        memoryKeyOf(object),
        this.recollecting.run(object, () =>
          failures.attempt(GITOPS, object, () =>
            recollectionOf(object, context),
          ),
        ),
      ),
    );
    const revisions = new Map<string, Standings | undefined>();
    yield* inSteps(this.judging.take(), key => {
      const judge = () => standingsAt(key, context);
      const workload = rollingAt(key, context.graph);
      if (!workload) this.judging.forget(key);
      revisions.set(
        key,
        workload
          ? this.judging.run(key, () =>
              failures.attempt(STANDINGS, workload, judge),
            )
          : judge(),
      );
    });
    const lostParents =
      this.missing.take().length > 0
        ? this.missing.run('parents', () => observeLostParents(context))
        : undefined;
    return () => {
      this.lacks = {};
      if (lostParents) this.lostParents.replace(withTimes(lostParents));
      for (const [key, recollection] of gitOps)
        this.gitOps.put(key, recollection);
      return new Map(
        [...revisions].filter(([key, standings]) =>
          this.revisions.put(key, standings),
        ),
      );
    };
  }
}

/** A tracked map has no entry without a value. The first round's are as old as can be, which rules treat alike. */
function withTimes(lostParents: LostParents = new Map()): Map<string, string> {
  return new Map(
    [...lostParents].map(([key, since = new Date(0).toISOString()]) => [
      key,
      since,
    ]),
  );
}
