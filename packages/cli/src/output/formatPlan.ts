import {
  Dependents,
  formatRef,
  type Plan,
  type PlanNote,
  type PlanStep,
  type VolumeFate,
} from 'reconciliation-health-engine';
import { count, painter, paragraph } from './layout';
import { printableLine } from './printable';

/** Nothing is shortened: a reader must see all that would go. */
export function formatPlan(
  plan: Plan,
  { colour }: { colour: boolean },
): string {
  const { action, target, blockers, warnings, steps, removes, volumes } = plan;
  const spares = plan.component?.spares ?? [];
  const paint = painter(colour);
  const section = (title: string, lines: string[]) =>
    lines.length > 0 ? [paint('bold', title), ...lines] : [];
  const verdict =
    blockers.length > 0
      ? paint(['bold', 'red'], `Blocked: ${count(blockers.length, 'blocker')}.`)
      : paint('green', 'No blocker.');
  const sections = [
    [
      `${paint('bold', 'PLAN')} ${printableLine(
        target ? `${action} ${formatRef(target)}` : action,
      )}`,
    ],
    section('BLOCKERS', blockers.flatMap(formatNote)),
    section(
      'WARNINGS',
      warnings
        .filter(
          ({ code }) =>
            code !== 'spared' && !(code === 'dependants' && plan.dependents),
        )
        .flatMap(formatNote),
    ),
    section(
      'WOULD CHANGE',
      plan.changes
        ? [
            ...paragraph(plan.changes.summary, 1),
            ...plan.changes.differences.flatMap(one =>
              paragraph(`It ${one}.`, 2),
            ),
          ]
        : [],
    ),
    section(
      'DEPENDENTS',
      plan.dependents ? formatDependents(plan.dependents) : [],
    ),
    section('STEPS', steps.flatMap(formatStep)),
    section(
      'WOULD BE REMOVED',
      removes.flatMap(ref => paragraph(formatRef(ref), 1)),
    ),
    section(
      'MAY BE REMOVED',
      (plan.mayRemove ?? []).flatMap(ref => paragraph(formatRef(ref), 1)),
    ),
    section(
      'WOULD STAY',
      spares.flatMap(({ ref, why }) => [
        ...paragraph(formatRef(ref), 1),
        ...paragraph(why, 2),
      ]),
    ),
    section('VOLUMES', volumes.flatMap(formatVolume)),
    section(
      'CLAIM',
      plan.claimManifest
        ?.trimEnd()
        .split('\n')
        .map(line => `  ${printableLine(line)}`) ?? [],
    ),
    [`${verdict} This is a preview, and nothing was changed.`],
  ].filter(lines => lines.length > 0);
  return `${sections.map(lines => lines.join('\n')).join('\n\n')}\n`;
}

function formatDependents({ items, notSeen }: Dependents): string[] {
  return [
    ...items.flatMap(({ name, isLive, owners, evidence }) => [
      ...paragraph(
        [
          name,
          !isLive && 'idle',
          owners.length > 0 && `owned by ${owners.join(', ')}`,
        ]
          .filter(Boolean)
          .join(', '),
        1,
      ),
      ...paragraph(evidence.join(' '), 2),
    ]),
    ...paragraph(notSeen.join(' '), 1),
  ];
}

function formatNote({ code, message, commits = [] }: PlanNote): string[] {
  return [
    ...paragraph(code, 1),
    ...paragraph(message, 2),
    ...commits.flatMap(({ url }) => (url ? paragraph(url, 2) : [])),
  ];
}

function formatStep(
  { verb, ref, why, phase }: PlanStep,
  at: number,
  steps: PlanStep[],
): string[] {
  const depth = phase ? 2 : 1;
  return [
    ...(phase && phase !== steps[at - 1]?.phase
      ? paragraph(`Phase: ${phase}`, 1)
      : []),
    ...paragraph(`${at + 1}. ${verb} ${formatRef(ref)}`, depth),
    ...paragraph(why, depth + 1),
  ];
}

function formatVolume({
  claim,
  volume,
  holder,
  fate,
  size,
  note,
}: VolumeFate): string[] {
  const names = [claim, volume, holder].flatMap(ref =>
    ref ? formatRef(ref) : [],
  );
  return [
    ...paragraph(`${fate}: ${[...names, size].filter(Boolean).join(', ')}`, 1),
    ...paragraph(note, 2),
  ];
}
