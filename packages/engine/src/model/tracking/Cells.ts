import { Cell, currentRun } from './Run';
import { SweptMap } from './SweptMap';

/** A cell for each key, made when it is first read. */
export class Cells<K> {
  private readonly cells = new SweptMap<K, Cell>(cell => !cell.hasReaders());

  read(key: K): void {
    if (currentRun())
      (this.cells.get(key) ?? this.cells.set(key, new Cell())).read();
  }

  touch(key: K): void {
    const cell = this.cells.get(key);
    if (!cell) return;
    this.cells.delete(key);
    cell.touch();
  }
}
