import {
  describeEnvironments,
  EvaluationView,
  Finding,
  Site,
  sitesOf,
} from 'reconciliation-health-engine';
import { Environment, environmentsAt } from '../../config/Environment';
import { EntityReport } from '../../database/ScanResult';
import { environmentsAmong } from '../../database/environmentsAmong';
import { isUnverified } from '../../database/storedReports';
import { Subject } from './Membership';

/** Notes in one scan's results which environment each thing is in. With none configured, it changes nothing. */
export class EnvironmentPlacer {
  private readonly names = new Map<string, string>();

  constructor(
    private readonly evaluation: EvaluationView,
    private readonly environments: readonly Environment[],
  ) {}

  report(
    report: EntityReport,
    { entityRef, selection, members }: Subject,
    last: EntityReport | undefined,
  ): EntityReport {
    if (this.environments.length === 0) return report;
    const { environments, ofFinding } = describeEnvironments(
      this.evaluation,
      {
        selection,
        members,
        report,
        previous: last?.environments,
        removals:
          this.evaluation.context.observations.removals?.get(entityRef)
            ?.removals,
      },
      site => this.nameAt(site),
    );
    // One that is only kept, because the scan could not look, stays where it was.
    const findings = report.findings.map(finding =>
      isUnverified(finding)
        ? finding
        : withEnvironments(finding, ofFinding.get(finding.id) ?? []),
    );
    return { ...report, findings, environments };
  }

  /** For a finding that belongs to no entity. */
  finding<T extends Finding>(finding: T): T {
    if (this.environments.length === 0) return finding;
    const { graph } = this.evaluation.context;
    const sites = finding.affects.flatMap(ref => sitesOf(graph, ref));
    const wholeCluster = { cluster: graph.identity?.name ?? '' };
    return withEnvironments(
      finding,
      environmentsAt(
        this.environments,
        sites.length > 0 ? sites : [wholeCluster],
      ).map(({ name }) => name),
    );
  }

  /** Empty for none. What has no namespace goes with the environment that has the rest of its cluster. */
  private nameAt(site: Site): string {
    const key = `${site.cluster}/${site.namespace}`;
    const name =
      this.names.get(key) ??
      environmentsAt(this.environments, [site]).find(
        ({ namespaces }) => site.namespace || !namespaces,
      )?.name ??
      '';
    this.names.set(key, name);
    return name;
  }
}

function withEnvironments<T extends Finding>(finding: T, names: string[]): T {
  return {
    ...finding,
    environments: environmentsAmong([{ environments: names.filter(Boolean) }]),
  };
}
