import {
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
    section('WARNINGS', warnings.flatMap(formatNote)),
    section('STEPS', steps.flatMap(formatStep)),
    section(
      'WOULD BE REMOVED',
      removes.flatMap(ref => paragraph(formatRef(ref), 1)),
    ),
    section('VOLUMES', volumes.flatMap(formatVolume)),
    [`${verdict} This is a preview, and nothing was changed.`],
  ].filter(lines => lines.length > 0);
  return `${sections.map(lines => lines.join('\n')).join('\n\n')}\n`;
}

function formatNote({ code, message }: PlanNote): string[] {
  return [...paragraph(code, 1), ...paragraph(message, 2)];
}

function formatStep({ verb, ref, why }: PlanStep, at: number): string[] {
  return [
    ...paragraph(`${at + 1}. ${verb} ${formatRef(ref)}`, 1),
    ...paragraph(why, 2),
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
