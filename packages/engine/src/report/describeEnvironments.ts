import { ClusterGraph } from '../cluster/graph/ClusterGraph';
import { objectHealth } from '../cluster/health/objectHealth';
import { isBookkeeping } from '../cluster/kinds/knownKinds';
import { seatOf, sitesOf } from '../cluster/sitesOf';
import { EvaluationView, withoutFindings } from '../diagnose/EvaluationView';
import { CauseGroup, problemsOf } from '../diagnose/rule/foldProblems';
import { ClusterObject } from '../model/ClusterObject';
import { ComponentReport, DeletionSummary } from '../model/ComponentReport';
import { worstHealth } from '../model/Health';
import { Ref } from '../model/Ref';
import { Removal } from '../model/Removal';
import { isInScope, Site } from '../model/Scope';
import { Selection } from '../model/Selection';
import { append, compareText, unique } from '../model/util/collections';
import { concernedWith, describeComponent } from './describeComponent';

/**
 * A component's share of one environment, as one cluster's scan sees it.
 * @public
 */
export interface EnvironmentReport
  extends Pick<ComponentReport, 'health' | 'objectCount' | 'trial'> {
  /** Empty for what is in no environment. */
  name: string;
  /** Those that its objects are in. */
  namespaces: string[];
  /** Left out while its phase is `active`. */
  deletion?: DeletionSummary;
}

/** @public */
export interface ComponentInScan {
  selection: Selection;
  members: ReadonlySet<ClusterObject>;
  /** Of all its members. */
  report: ComponentReport;
  previous?: readonly EnvironmentReport[];
  removals?: readonly Removal[];
}

/** Each member's environments. One that only serves others is in all that those are in. */
function placeMembers(
  graph: ClusterGraph,
  members: readonly ClusterObject[],
  environmentAt: (site: Site) => string,
) {
  const own = members.filter(({ cluster }) => !cluster);
  const placed = new Map<Ref, string[]>();
  const placesOf = (ref: Ref) => {
    const names =
      placed.get(ref) ?? unique(sitesOf(graph, ref).map(environmentAt));
    placed.set(ref, names);
    return names;
  };
  const deployedIn = unique(own.flatMap(placesOf));
  const all =
    deployedIn.length > 0
      ? deployedIn
      : unique(own.map(member => environmentAt(seatOf(graph, member))));
  const namesOf = (ref: Ref) => {
    const names = placesOf(ref).filter(name => all.includes(name));
    return names.length > 0 ? names : all;
  };
  return { all, namesOf };
}

/** A root that deploys to two environments suffers from the trouble of either, so it counts only where nothing else does. */
function placeFindings(
  evaluation: EvaluationView,
  members: readonly ClusterObject[],
  namesOf: (ref: Ref) => string[],
): Map<string, string[]> {
  const sufferers = new Map<CauseGroup, Ref[]>();
  for (const member of members)
    for (const object of concernedWith(evaluation, [member]))
      for (const group of evaluation.causesOf(object))
        append(sufferers, group, member);
  return new Map(
    [...sufferers].map(([group, suffering]) => {
      const missing = problemsOf(group).flatMap(
        problem => problem.missing ?? [],
      );
      const lists = (missing.length > 0 ? missing : suffering).map(namesOf);
      const sole = lists.filter(names => names.length === 1);
      return [group.id, unique((sole.length > 0 ? sole : lists).flat())];
    }),
  );
}

function toEnvironmentReport(
  name: string,
  { health, objectCount, deletion, trial }: ComponentReport,
  members: readonly ClusterObject[],
): EnvironmentReport {
  return {
    name,
    health,
    objectCount,
    namespaces: unique(
      members.flatMap(
        ({ cluster, namespace }) => (!cluster && namespace) || [],
      ),
    ).sort(compareText),
    ...(deletion.phase !== 'active' && { deletion }),
    ...(trial && { trial }),
  };
}

/**
 * Sums a component up in each environment that it is in, and gives the environments of each finding by its id.
 * @public
 */
export function describeEnvironments(
  evaluation: EvaluationView,
  { selection, report, previous = [], removals, ...component }: ComponentInScan,
  environmentAt: (site: Site) => string,
): { environments: EnvironmentReport[]; ofFinding: Map<string, string[]> } {
  const { graph } = evaluation.context;
  const members = [...component.members].filter(
    member => !isBookkeeping(member),
  );
  const { all, namesOf } = placeMembers(graph, members, environmentAt);
  if (all.length < 2) {
    // Once its last object has gone, only the last report knows where it was.
    const names = all.length > 0 ? all : previous.map(({ name }) => name);
    return {
      environments: names.map(name =>
        toEnvironmentReport(name, report, members),
      ),
      ofFinding: new Map(report.findings.map(({ id }) => [id, names])),
    };
  }

  const ofFinding = placeFindings(evaluation, members, namesOf);
  const describe = (name: string) => {
    const isHere = ({ id }: { id: string }) =>
      ofFinding.get(id)?.includes(name);
    const { causesOf } = evaluation;
    const inside = members.filter(member => namesOf(member).includes(name));
    // What a shared root says of itself may then be about another environment.
    const speaking = inside.filter(
      member =>
        namesOf(member).length === 1 ||
        causesOf(member).every(isHere) ||
        objectHealth(member, evaluation.context) === 'suspended',
    );
    const sites = inside
      .flatMap(member => sitesOf(graph, member))
      .filter(site => environmentAt(site) === name);
    const own = describeComponent(
      withoutFindings(evaluation, { has: id => !isHere({ id }) }),
      selection,
      previous.find(one => one.name === name)?.deletion,
      new Set(speaking),
      removals?.filter(
        ({ scope }) =>
          !scope ||
          sites.some(({ cluster, namespace }) =>
            isInScope(scope, cluster, namespace),
          ),
      ),
    );
    const isUnproven =
      speaking.length < inside.length &&
      report.notChecked.some(({ needed }) => needed);
    const health = isUnproven
      ? worstHealth([own.health, 'unknown'])
      : own.health;
    return toEnvironmentReport(name, { ...own, health }, inside);
  };
  return { environments: all.sort(compareText).map(describe), ofFinding };
}
