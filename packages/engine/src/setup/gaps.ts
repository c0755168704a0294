import type { SetupCheck, SetupGap, SetupStatus } from './Setup';

const MAX_DETAILS = 50;
const levelsWorstFirst = ['fault', 'unchecked', 'note'] as const;

export type GapDraft = Omit<SetupGap, 'details'> & { details?: string[] };

function toGap({ code, level, summary, details = [], fix }: GapDraft) {
  const more = details.length - MAX_DETAILS;
  return {
    code,
    level,
    summary,
    details:
      more > 1
        ? [...details.slice(0, MAX_DETAILS), `And ${more} more.`]
        : details,
    fix,
  };
}

/** @public */
export function worstSetupStatus(
  statuses: readonly (SetupStatus | SetupGap['level'])[],
): SetupStatus {
  if (statuses.includes('fault')) return 'fault';
  return statuses.includes('unchecked') ? 'unchecked' : 'ok';
}

/** `status` is what it has unless a gap is worse. */
export function toCheck(
  summary: string,
  drafts: readonly (GapDraft | false | undefined)[] = [],
  status: SetupStatus = 'ok',
): SetupCheck {
  const gaps = levelsWorstFirst.flatMap(level =>
    drafts.flatMap(draft =>
      draft && draft.level === level ? toGap(draft) : [],
    ),
  );
  const worst = worstSetupStatus(gaps.map(({ level }) => level));
  return { status: worst === 'ok' ? status : worst, summary, gaps };
}
