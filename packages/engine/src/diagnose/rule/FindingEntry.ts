/**
 * The manual's entry for one finding code. Names stand between backticks; there is no other markup.
 * @public
 */
export interface FindingEntry {
  code: string;
  title: string;
  /** What it says, and when it is raised. */
  meaning: string;
  causes: string[];
  fix: string;
}
