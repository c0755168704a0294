/** A kind that runs to an end, and may then be cleared away by a TTL or by its operator. */
export function isRun({ kind = '' }: { kind?: string }): boolean {
  return /^Pod$|(?<!Cron|Scaled)(?:Job|Workflow|Run)$/.test(kind);
}
