import { unique } from '../../model/util/collections';
import { code, listed } from '../../model/util/wording';
import { settingsIn } from '../kinds/workloads/container';
import type { RevisionTemplate } from '../kinds/workloads/revisionTemplate';
import { differencesBetween, ofNames } from './differencesBetween';

/** The fields that `differencesBetween` has words for, though not for every part of each. */
const DESCRIBED = new Set([
  'name',
  'image',
  'env',
  'envFrom',
  'resources',
  'startupProbe',
  'livenessProbe',
  'readinessProbe',
  'command',
  'args',
  'ports',
  'securityContext',
  'serviceAccount',
  'serviceAccountName',
  'nodeSelector',
]);

function changedFields(
  before: string | undefined,
  after: string | undefined,
): string[] {
  const [old, current] = [before, after].map(lines =>
    settingsIn(lines || undefined),
  );
  return unique([...old.keys(), ...current.keys()]).filter(
    name => old.get(name) !== current.get(name),
  );
}

function labelsOf({ metadata }: RevisionTemplate) {
  return new Map(
    Object.entries(metadata?.labels ?? {}).filter(
      ([key]) => key !== 'pod-template-hash',
    ),
  );
}

/** All that one revision does otherwise than an earlier one, as clauses. A mere restart is no difference. */
export function templateDifferences(
  before: RevisionTemplate,
  after: RevisionTemplate,
): string[] {
  const described = differencesBetween(before.spec ?? {}, after.spec ?? {});
  const [old, current] = [before.digests ?? {}, after.digests ?? {}];
  const fields = unique([
    ...changedFields(old.pod, current.pod),
    ...(current.containers ?? []).flatMap(({ name, fields: now }) => {
      const earlier = old.containers?.find(one => one.name === name);
      return earlier ? changedFields(earlier.fields, now) : [];
    }),
  ]);
  const isTold = (field: string) =>
    field === 'volumes'
      ? described.some(clause => / the volumes? /.test(clause))
      : DESCRIBED.has(field) && described.length > 0;
  const others = fields.filter(field => !isTold(field));
  return [
    ...described,
    ...(others.length > 0 ? [`changes ${listed(others.map(code))}`] : []),
    ...ofNames(
      'pod annotation',
      settingsIn(old.annotations || undefined),
      settingsIn(current.annotations || undefined),
    ),
    ...ofNames('pod label', labelsOf(before), labelsOf(after)),
  ];
}
