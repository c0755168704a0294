const MASK = '[redacted]';

const SECRET_WORD =
  '(?:password|passwd|pwd|secret|token|api[_-]?key|access[_-]?key|private[_-]?key|secret[_-]?key|credentials?|signature|sig)';

// Quantifiers are bounded so that hostile text cannot make matching slow.
const patterns: readonly [RegExp, string][] = [
  [
    /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[^]*?(?:-----END [A-Z ]{0,30}-----|$)/g,
    MASK,
  ],
  [/(:\/\/)[^\s/"']{1,512}@/g, `$1${MASK}@`],
  [/\b(Bearer|Basic) (?=[a-z]{0,64}[\dA-Z=])[\w.~+/=-]{12,}/g, `$1 ${MASK}`],
  [/\beyJ[\w-]{8,2048}\.[\w-]{8,}\.[\w-]*/g, MASK],
  [
    /\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|sk_live_|AKIA|ASIA)[\w-]{16,}/g,
    MASK,
  ],
  [
    new RegExp(`(${SECRET_WORD}=)(?:"[^"]*"|'[^']*'|[^\\s&;,"']+)`, 'gi'),
    `$1${MASK}`,
  ],
  [
    new RegExp(`(${SECRET_WORD}\\\\?["']\\s?:\\s?\\\\?["'])[^"'\\\\]+`, 'gi'),
    `$1${MASK}`,
  ],
  // With a bare colon only the plainest words count: "secret: not found" and "token: expired" are diagnoses.
  [
    /((?:password|passwd|api[_-]?key):[ \t]?)(?!authentication|not |required)\S+/gi,
    `$1${MASK}`,
  ],
  [
    /((?:secret|token):[ \t]?)(?=[a-z_.-]{0,64}\d)[\w.+/=-]{16,}/gi,
    `$1${MASK}`,
  ],
];

/**
 * Masks credentials that programs and controllers put into messages. It goes by their shape,
 * so a bare secret with nothing around it cannot be recognised.
 * @public
 */
export function redact(text: string): string {
  return patterns.reduce(
    (masked, [pattern, replacement]) => masked.replace(pattern, replacement),
    text,
  );
}
