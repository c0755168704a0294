import { watchedKinds } from '../cluster/kinds/knownKinds';
import { slimObject } from '../cluster/snapshot/slimObject';
import { evaluate } from '../diagnose/evaluate';
import { formatRef, kindKey } from '../model/Ref';
import { describeComponent } from '../report/describeComponent';
import { findingsOnceBuiltUp } from './LiveTwin';
import { NOW } from './objects';

/** A snapshot in which every kind was read, but for those named in `unread`. */
export function snapshotOf(raws, unread: string[] = []) {
  const objects = raws.flat().map(slimObject).filter(Boolean);
  const kinds = new Map(
    [...watchedKinds, ...objects].map(({ group, kind }) => [
      kindKey({ group, kind }),
      { group, kind },
    ]),
  );
  return {
    objects: objects.filter(({ kind }) => !unread.includes(kind)),
    coverage: [...kinds.values()].map(kind =>
      unread.includes(kind.kind)
        ? { ...kind, namespaces: [], reason: 'Forbidden.' }
        : { ...kind, namespaces: 'all' as const },
    ),
  };
}

/** Evaluates raw objects at `NOW`. A rule that throws fails the test, as does one that a live evaluation would not run again in time. */
export function evaluateObjects(
  raws,
  { unread = [] as string[], ...options } = {},
) {
  const [snapshot, given] = [
    snapshotOf(raws, unread),
    { now: NOW, ...options },
  ];
  const evaluation = evaluate(snapshot, given);
  expect(evaluation.ruleErrors).toEqual([]);
  expect(findingsOnceBuiltUp(snapshot, given)).toEqual(evaluation.findings);
  return evaluation;
}

function readable(finding) {
  return {
    ...finding,
    chain: finding.chain.map(formatRef),
    affects: finding.affects.map(formatRef),
    actions: finding.actions.map(({ action }) => action),
    text: [
      finding.summary,
      ...finding.evidence.map(({ label, text }) => `${label}: ${text}`),
      finding.advice,
    ].join('\n'),
  };
}

/** Every finding, with refs as `Kind/namespace/name` and all its words in `text`. */
export function findingsOf(raws, options = {}) {
  return evaluateObjects(raws, options).findings.map(readable);
}

/** The findings at warning or above. */
export function alarmsOf(raws, options = {}) {
  return findingsOf(raws, options).filter(
    ({ severity }) => severity !== 'info',
  );
}

export function onlyAlarmOf(raws, options = {}) {
  const alarms = alarmsOf(raws, options);
  expect(alarms.map(({ code }) => code)).toHaveLength(1);
  return alarms[0];
}

export function reportOf(
  raws,
  selection,
  { previous = undefined, ...options } = {},
) {
  const report = describeComponent(
    evaluateObjects(raws, options),
    selection,
    previous,
  );
  return { ...report, findings: report.findings.map(readable) };
}
