import { Stage } from './Stage';

/**
 * The stages that share one clock.
 * @public
 */
export class Stages {
  private readonly all: Pick<Stage<never>, 'advance' | 'clear' | 'dueAt'>[] =
    [];

  add<K>(): Stage<K> {
    const stage = new Stage<K>();
    this.all.push(stage);
    return stage;
  }

  get dueAt(): number {
    return Math.min(...this.all.map(({ dueAt }) => dueAt));
  }

  advance(now: number): void {
    for (const stage of this.all) stage.advance(now);
  }

  clear(): void {
    for (const stage of this.all) stage.clear();
  }
}
