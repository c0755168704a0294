import {
  keyWithinCluster,
  LiveBasis,
  ModuleCheck,
  ModuleChecks,
  ObjectChanges,
  Observations,
  RuleContext,
  TrackedMap,
} from 'reconciliation-health-engine';

/** Each message is copied in one go on the thread that serves Backstage. */
const OBJECTS_PER_MESSAGE = 500;

/** The thread that has loaded the modules. */
export interface ModuleHost {
  /** Starts again, with no objects. */
  beginModuleChecks(basis: LiveBasis): Promise<void>;
  showModules(changes: ObjectChanges): Promise<void>;
  runModuleChecks(round: {
    now: number;
    all: boolean;
    observations?: Observations;
  }): Promise<Pick<ModuleChecks, 'uses' | 'dueAt'> & { checks: ModuleCheck[] }>;
}

/** Has the rules of modules run where they are, and sends them no more than they turn out to use. */
export class ModuleRules {
  /** No later than the first time at which a rule has said that its answer changes. */
  dueAt = Infinity;
  private uses = { graph: false, observations: false };
  private hasBegun = false;

  /** @param kinds - Those that the rules check, by `kindKey`. Left out for all. */
  constructor(
    private readonly host: ModuleHost,
    private readonly basis: LiveBasis,
    private readonly kinds?: readonly string[],
  ) {}

  /** Call it once `context` has these changes. */
  async check(
    changes: readonly ObjectChanges[],
    context: RuleContext,
    isTick: boolean,
  ): Promise<ModuleCheck[]> {
    const { host, uses } = this;
    const { now, graph } = context;
    if (!this.hasBegun) await host.beginModuleChecks(this.basis);
    this.hasBegun = true;
    if (!(await this.show(changes)) && !isTick && now < this.dueAt) return [];
    const observations =
      isTick && uses.observations ? copyOf(context.observations) : undefined;
    const answer = await host.runModuleChecks({
      now,
      all: isTick,
      observations,
    });
    this.uses = { ...answer.uses };
    this.dueAt = answer.dueAt;
    const lackedGraph = this.uses.graph && !uses.graph;
    if (!lackedGraph && this.uses.observations === uses.observations)
      return answer.checks;
    // Those answers rest on too little, and the ones that follow take their place.
    const everything = graph.clusters.map(({ cluster, objects }) => ({
      cluster,
      objects: new Map(objects.map(one => [keyWithinCluster(one), one])),
    }));
    return [
      ...answer.checks,
      ...(await this.check(lackedGraph ? everything : [], context, true)),
    ];
  }

  /** Says whether any of them were sent. */
  private async show(changes: readonly ObjectChanges[]): Promise<boolean> {
    const isWanted = (key: string) =>
      this.uses.graph ||
      (this.kinds?.some(kind => key.startsWith(`${kind}/`)) ?? true);
    let isAnySent = false;
    for (const { cluster, objects } of changes) {
      const wanted = [...objects].filter(([key]) => isWanted(key));
      for (let start = 0; start < wanted.length; start += OBJECTS_PER_MESSAGE) {
        await this.host.showModules({
          cluster,
          objects: new Map(wanted.slice(start, start + OBJECTS_PER_MESSAGE)),
        });
        isAnySent = true;
      }
    }
    return isAnySent;
  }
}

/** As plain data. The other thread knows `otherRoots` itself. */
function copyOf({ otherRoots, ...observations }: Observations): Observations {
  return Object.fromEntries(
    Object.entries(observations).map(([name, value]) => [
      name,
      value instanceof TrackedMap ? new Map(value) : value,
    ]),
  );
}
