/** The task page shows an error as Markdown, where a cluster's words must not become a link or load an image. */
export function withoutLinks(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/\]\(/g, '] (');
}
