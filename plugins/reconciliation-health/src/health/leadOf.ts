/** Up to the first full stop that is outside backticks and ends a sentence. */
const FIRST_SENTENCE = /^(?:`[^`]*`|[^`])*?\.(?=\s)/;

export function leadOf(summary: string): string {
  return FIRST_SENTENCE.exec(summary)?.[0] ?? summary;
}
