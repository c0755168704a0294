import { compareFindings } from '../diagnose/toFinding';
import { LiveEvaluation } from '../live/LiveEvaluation';
import { ModuleChecks } from '../live/ModuleChecks';
import { unique } from '../model/util/collections';
import { runToEnd } from '../model/util/runToEnd';
import { DAY, HOUR, MINUTE } from '../model/util/time';
import { describeComponent } from '../report/describeComponent';
import { membersInScan } from '../report/membersInScan';
import { changesOf } from '../report/runtime/changesOf';
import { treeOf } from '../report/runtime/treeOf';

/** A live evaluation that is given whole clusters, and works out what has changed. */
export class LiveTwin {
  readonly live;
  private readonly modules;
  private readonly objects = new Map();
  private readonly findings = new Map();
  private readonly reports = new Map();
  private readonly reporting;

  constructor(
    { coverage, identity = { name: '' }, others = [] }: any,
    private readonly options: any = {},
  ) {
    const basis = {
      ...options,
      coverage,
      identity,
      others: others.map(one => one.identity),
    };
    this.live = new LiveEvaluation(basis, options.observations);
    this.modules = options.rules && new ModuleChecks(basis, options.rules);
    this.reporting = this.live.stages.add();
    for (const id of options.entities ?? []) this.reporting.mark(id);
  }

  /** With `remember`, the round hands its memories to the next. */
  round(snapshot, now: number, { remember = false, tick = false } = {}) {
    const { live, findings, reports } = this;
    const changes = [snapshot, ...(snapshot.others ?? [])].map(part =>
      this.changesIn(
        part === snapshot ? undefined : part.identity.name,
        part.objects,
      ),
    );
    const observations = this.options.observations ?? {};
    runToEnd(live.check(changes, now, observations));
    const ofModules =
      this.modules &&
      runToEnd(this.modules.check(changes, { now, observations, all: tick }));
    const { view, changedIds, end } = runToEnd<any>(live.conclude(ofModules));
    for (const id of changedIds) findings.set(id, live.findingById(id));
    for (const id of this.reporting.take())
      reports.set(
        id,
        this.reporting.run(id, () => accountOf(view, id)),
      );
    const result = {
      findings: [...findings.values()].filter(Boolean).sort(compareFindings),
      notChecked: live.notChecked(),
      reports: (this.options.entities ?? []).map(id => reports.get(id)),
    };
    if (remember) end();
    return result;
  }

  private changesIn(cluster, objects) {
    const next = new Map<string, any>(
      objects.map(object => [object.key, object]),
    );
    const last = this.objects.get(cluster) ?? new Map();
    this.objects.set(cluster, next);
    const keys = unique([...last.keys(), ...next.keys()]).filter(
      key => last.get(key) !== next.get(key),
    );
    return { cluster, objects: new Map(keys.map(key => [key, next.get(key)])) };
  }
}

/** All that a scan keeps of one entity. */
export function accountOf(view, id: string) {
  const members = membersInScan(view.context.graph, { id });
  const report = describeComponent(view, { id }, undefined, members);
  return {
    report,
    tree: treeOf(view, members, report.findings),
    changes: changesOf(view, members),
  };
}

const MAX_STEPS = 12;

/** The findings of a live evaluation that gets the objects a few at a time, long before, and then sees the time pass. */
export function findingsOnceBuiltUp(snapshot, options) {
  const twin = new LiveTwin(snapshot, options);
  const { objects } = snapshot;
  const now = options.now.getTime();
  const stride = Math.ceil(objects.length / MAX_STEPS);
  for (let count = stride; count < objects.length; count += stride)
    twin.round(
      { ...snapshot, objects: objects.slice(0, count) },
      now - 400 * DAY,
    );
  for (const before of [400 * DAY, HOUR, MINUTE])
    twin.round(snapshot, now - before);
  return twin.round(snapshot, now, { tick: true }).findings;
}
