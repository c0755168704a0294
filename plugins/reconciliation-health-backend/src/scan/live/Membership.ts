import {
  ClusterObject,
  helmRecordsBehind,
  membersInScan,
  returnedOf,
  RuleContext,
  Selection,
  Stage,
  Stages,
  TrackedMap,
  toSelection,
} from 'reconciliation-health-engine';
import { EntityQuery } from '../../entities/EntityQuery';
import { StoredEntity } from '../../entities/StoredEntity';
import { Pacer } from '../../util/createPacer';
import { Division } from '../hubs/Round';
import { Changes } from '../store/ScanChanges';

export interface Subject extends StoredEntity {
  selection: Selection;
  members: Set<ClusterObject>;
  /** Whether its annotations or its dependencies allow for this cluster. */
  isNamed: boolean;
  /** What would be among its members here too, if they did. */
  strays: ClusterObject[];
  /** Why its members could not be worked out. */
  error?: unknown;
}

function selectorOf(query: EntityQuery): string {
  const { id, labelSelector, argoName, argoSelector } = query;
  return JSON.stringify([labelSelector ?? id, argoName, argoSelector]);
}

/** Which objects each entity has, and which entities claim each object. */
export class Membership {
  private readonly entities = new Map<string, StoredEntity>();
  private readonly subjects = new Map<string, Subject>();
  /** By entity ref, the keys of its members and of Helm's records of them. */
  private readonly claimed = new Map<string, ReadonlySet<string>>();
  private readonly claimants = new TrackedMap<string, readonly string[]>(
    Object.is,
  );
  /** By entity ref, what it selects by, wherever that is. */
  private readonly selectors = new TrackedMap<string, string>(Object.is);
  private readonly stage: Stage<string>;
  private isLinked = false;

  constructor(stages: Stages) {
    this.stage = stages.add();
  }

  readonly claimantsOf = ({ key }: ClusterObject): readonly string[] =>
    this.claimants.get(key) ?? [];

  entity(entityRef: string): StoredEntity | undefined {
    return this.entities.get(entityRef);
  }

  subject(entityRef: string): Subject | undefined {
    return this.subjects.get(entityRef);
  }

  /** Leaves out those of its twin: an entity that selects the same, and stands for this cluster. */
  countStrays({ query, strays }: Subject): number {
    const isTwin = (other: string) =>
      this.selectors.get(other) === selectorOf(query);
    return strays.filter(one => !this.claimantsOf(one).some(isTwin)).length;
  }

  /** Gives the entities whose members or annotations may have changed. */
  async update(
    changes: Changes<StoredEntity>,
    { view, isLinked }: Division,
    pace: Pacer,
  ): Promise<string[]> {
    for (const [entityRef, entity] of changes) {
      if (entity) this.entities.set(entityRef, entity);
      else this.entities.delete(entityRef);
      this.selectors.put(entityRef, entity && selectorOf(entity.query));
      this.stage.mark(entityRef);
    }
    for (const { entityRef, query } of isLinked === this.isLinked
      ? []
      : this.entities.values())
      if (query.clusters) this.stage.mark(entityRef);
    this.isLinked = isLinked;
    const entityRefs = this.stage.take();
    for (const entityRef of entityRefs) {
      this.claim(
        entityRef,
        this.stage.run(entityRef, () => this.search(entityRef, view.context)),
      );
      await pace();
    }
    return entityRefs;
  }

  private search(entityRef: string, context: RuleContext): ClusterObject[] {
    const { graph } = context;
    const entity = this.entities.get(entityRef);
    const isNamed =
      entity?.query.clusters?.some(name => name === graph.identity?.name) ??
      true;
    if (!entity) {
      this.subjects.delete(entityRef);
      return [];
    }
    const subject: Subject = {
      ...entity,
      isNamed,
      selection: {},
      members: new Set(),
      strays: [],
    };
    this.subjects.set(entityRef, subject);
    try {
      subject.selection = toSelection(entity.query);
      if (isNamed || this.isLinked) {
        subject.members = membersInScan(
          graph,
          subject.selection,
          entity.query.clusters,
        );
        for (const object of returnedOf(entityRef, context))
          subject.members.add(object);
      }
      if (!isNamed)
        subject.strays = [...membersInScan(graph, subject.selection)].filter(
          one => graph.of(one) === graph && !subject.members.has(one),
        );
      return [...subject.members, ...helmRecordsBehind(graph, subject.members)];
    } catch (error) {
      subject.error = error;
      return [];
    }
  }

  private claim(entityRef: string, objects: readonly ClusterObject[]): void {
    const [before, keys] = [
      this.claimed.get(entityRef),
      new Set(objects.map(({ key }) => key)),
    ];
    for (const key of before ?? []) {
      if (keys.has(key)) continue;
      const others = this.claimants.get(key)?.filter(one => one !== entityRef);
      this.claimants.put(key, others?.length ? others : undefined);
    }
    // Most objects have one claimant, and share this list.
    const alone = [entityRef];
    for (const key of keys)
      if (!before?.has(key))
        this.claimants.put(
          key,
          this.claimants.get(key)?.concat(alone).sort() ?? alone,
        );
    if (keys.size > 0) this.claimed.set(entityRef, keys);
    else this.claimed.delete(entityRef);
  }
}
