import type { Meaning } from './Signal';

/** `ErrImagePull` and `ERR_IMAGE_PULL` both give `err image pull`. */
export function wordsOf(text = ''): string {
  return text
    .slice(0, 200)
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1 $2')
    .replace(/[^A-Za-z\d]+/g, ' ')
    .trim()
    .toLowerCase();
}

function anyOf(words: string): string {
  return `(?:${words.trim().split(/,\s+/).join('|')})`;
}

const FAILURE = anyOf(`
  fail(?:s|ed|ing|ures?)?, err(?:ors?|ored)?, exception, fatal, fault(?:ed|y)?, invalid, degraded, unhealthy, stalled,
  stuck, rejected, denied, refused, forbidden, unauthori[sz]ed, aborted, crash(?:ed|ing|loop)?, broken, exceeded,
  limit reached, exhausted, time ?out, timed ?out, back ?off, conflict(?:s|ed|ing)?, mismatch, not ?found,
  not allowed, not permitted, unreachable, unschedulable, lost, expired, orphan(?:ed)?, misconfig\\w*, unsupported,
  incompatible, insufficient, unable, cannot, could not, corrupt(?:ed)?, bad, unrecoverable, unsuccessful, problems?`);
const WORKING = anyOf(`
  progress(?:ing)?, pending, wait(?:ing)?, awaiting, creating, provisioning, initiali[sz]ing, init, starting,
  restarting, updating, upgrading, reconciling, deploying, installing, scaling, rolling, syncing, issuing,
  building, preparing, processing, configuring, restoring, recovering, migrating, resizing, bootstrapping, launching,
  applying, unpacking, importing, cloning, promoting, finalizing, queued, submitted, requested, new, deleting,
  terminating, stopping, pausing, resuming, draining, setting up, not yet`);
const GOOD = anyOf(`
  ready, available, healthy, succeeded, success(?:ful(?:ly)?)?, completed?, synced, synchroni[sz]ed, reconciled, valid,
  validated, established, accepted, admitted, programmed, installed, deployed, provisioned, applied, configured,
  bound, connected, resolved(?: refs)?, up to date`);
const GOOD_STATE = anyOf(`
  running, active, ok, green, online, operational, exists, created, initiali[sz]ed, done, finished, passed, stable`);

const MAX_STATE_WORDS = 4;

const failure = new RegExp(`\\b${FAILURE}\\b`);
const negatedFailure = new RegExp(
  `\\b(?:no|not|non|without|zero) (?:\\w+ )?${FAILURE}\\b`,
);
const working = new RegExp(`\\b${WORKING}\\b`);
const endsWell = new RegExp(`\\b${GOOD}$`);
const good = new RegExp(`\\b(?:${GOOD}|${GOOD_STATE})\\b`);
const unready = new RegExp(
  `\\b(?:not ?|un)${GOOD}\\b|^(?:red|down|offline|critical|disconnected|missing|(?:health )?warn(?:ing)?)$`,
);
const paused = /\b(?:paused|suspended|hibernat(?:ed|ing)|stopped|halted)\b/;

export function soundsFailed(words: string): boolean {
  return failure.test(words) && !negatedFailure.test(words);
}

export function soundsWorking(words: string): boolean {
  return working.test(words);
}

export function soundsPaused(words: string): boolean {
  return paused.test(words) && !/\bnot? /.test(words);
}

export function soundsUnready(words: string): boolean {
  return unready.test(words);
}

/** For a condition type: whether `True` is the good news. */
export function isPositiveType(words: string): boolean {
  return (
    (endsWell.test(words) && !unready.test(words)) || negatedFailure.test(words)
  );
}

/** What a value such as a phase says, if it is a word that operators agree on. */
export function meaningOfState(value: string | undefined): Meaning | undefined {
  const words = wordsOf(value);
  if (soundsFailed(words)) return 'failed';
  if (soundsPaused(words)) return 'paused';
  if (soundsWorking(words)) return 'working';
  if (soundsUnready(words)) return 'unready';
  if (/\b(?:not?|warning|yellow|unknown|partial(?:ly)?)\b/.test(words))
    return 'doubtful';
  if (!good.test(words)) return undefined;
  // A whole sentence may hold a good word and mean the opposite.
  return words.split(' ').length > MAX_STATE_WORDS ? 'doubtful' : 'fine';
}
