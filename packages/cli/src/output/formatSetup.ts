import {
  type ActionGrant,
  type CatalogCheck,
  type ClusterSetup,
  groupGrants,
  type SetupCheck,
  type SetupGap,
  type SetupStatus,
} from 'reconciliation-health-engine';
import { block, count, type Paint, painter, paragraph } from './layout';
import { printableLine } from './printable';

const labels = {
  ok: ['green', 'OK'],
  off: ['dim', 'OFF'],
  note: ['dim', 'NOTE'],
  unchecked: ['yellow', 'NOT KNOWN'],
  fault: ['red', 'FAULT'],
} as const;

export function formatSetup(
  report: {
    status: SetupStatus;
    clusters: ClusterSetup[];
    catalog?: CatalogCheck;
  },
  { colour }: { colour: boolean },
): string {
  const paint = painter(colour);
  const { status, clusters, catalog } = report;
  const sections = [
    ...clusters.map(cluster => [
      paint('bold', `CLUSTER ${printableLine(cluster.name)}`),
      ...formatCheck('Connection', cluster.connection, paint),
      ...formatCheck('Reading', cluster.reading, paint),
      ...formatCheck('Actions', cluster.actions, paint, cluster.actions.grants),
      ...formatCheck('Entities', cluster.entities, paint),
    ]),
    ...(catalog
      ? [[paint('bold', 'CATALOG'), ...formatCheck('Entities', catalog, paint)]]
      : []),
    [formatVerdict(status, clusters, paint)],
  ];
  return `${sections.map(lines => lines.join('\n')).join('\n\n')}\n`;
}

/** Paints the label once the lines are broken, since a colour's codes take no room. */
function labelled(
  of: keyof typeof labels,
  text: string,
  depth: number,
  paint: Paint,
): string[] {
  const [style, label] = labels[of];
  const [first, ...rest] = paragraph(`${label} ${text}`, depth);
  return [first.replace(label, paint(style, label)), ...rest];
}

function formatCheck(
  title: string,
  { status, summary, gaps }: SetupCheck,
  paint: Paint,
  grants: ActionGrant[] = [],
): string[] {
  return [
    ...labelled(status, `${title}: ${summary}`, 1, paint),
    ...groupGrants(grants).flatMap(group =>
      paragraph(`${group.title}: ${group.actions.join(', ')}`, 2),
    ),
    ...gaps.flatMap(gap => formatGap(gap, paint)),
  ];
}

function formatGap(gap: SetupGap, paint: Paint): string[] {
  return [
    ...labelled(gap.level, `${gap.code}: ${gap.summary}`, 2, paint),
    ...gap.details.flatMap(detail => paragraph(`- ${detail}`, 3)),
    ...gap.fix.flatMap(({ text, snippet }, at) => [
      ...paragraph(at === 0 ? `Fix: ${text}` : text, 3),
      ...(snippet ? block(snippet, 4) : []),
    ]),
  ];
}

function formatVerdict(
  status: SetupStatus,
  clusters: ClusterSetup[],
  paint: Paint,
): string {
  const reached = clusters.filter(one => one.connection.reached).length;
  const verdict =
    status === 'ok'
      ? paint('green', 'Nothing that was checked needs a fix.')
      : paint(
          'bold',
          status === 'fault'
            ? 'The set-up needs a fix.'
            : 'Not all of the set-up could be checked.',
        );
  return `${verdict} Reached ${reached} of ${count(
    clusters.length,
    'cluster',
  )}.`;
}
