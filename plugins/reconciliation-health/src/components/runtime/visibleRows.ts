import type { EntityObject } from 'backstage-plugin-reconciliation-health-common';
import { refId } from '../common/refId';

export const ROWS_PER_STEP = 25;

interface Placed {
  id: string;
  level: number;
  /** The id of the row that it hangs from. */
  parent?: string;
  position: number;
  siblings: number;
}

export type Row = Placed &
  (
    | { object: EntityObject; children: number; isOpen: boolean }
    /** Stands for the siblings that are not shown yet. */
    | { more: number }
  );

/** What the user has done to a tree, by the id of each row. The top level's id is empty. */
export interface TreeChoices {
  open: Readonly<Record<string, boolean | undefined>>;
  shown: Readonly<Record<string, number | undefined>>;
}

/** The objects above any that `holds` picks. Parents come first, so one pass from the end finds them all. */
function above(
  objects: readonly EntityObject[],
  holds: (object: EntityObject) => unknown,
): Set<number | undefined> {
  const found = new Set<number | undefined>();
  for (let index = objects.length - 1; index >= 0; index--)
    if (found.has(index) || holds(objects[index]))
      found.add(objects[index].parent);
  return found;
}

/** Unless the user has chosen otherwise, only the way to what fails, or to what matches `search`, is open. */
export function visibleRows(
  objects: readonly EntityObject[],
  { open, shown }: TreeChoices,
  search = '',
): Row[] {
  const wanted = search.trim().toLowerCase();
  const matches = ({ ref, images = [] }: EntityObject) =>
    [ref.kind, ref.name, ...images].join(' ').toLowerCase().includes(wanted);
  const leading = above(
    objects,
    wanted ? matches : ({ inFailingChain }) => inFailingChain,
  );
  const children = new Map<number | undefined, number[]>();
  objects.forEach((object, index) => {
    if (!leading.has(index) && !matches(object)) return;
    const siblings = children.get(object.parent) ?? [];
    children.set(object.parent, siblings);
    siblings.push(index);
  });

  const rowsUnder = (
    at: number | undefined,
    parent: string | undefined,
    level: number,
  ): Row[] => {
    const all = children.get(at) ?? [];
    const limit = shown[parent ?? ''] ?? ROWS_PER_STEP;
    const place = { level, parent, siblings: Math.min(all.length, limit + 1) };
    const rows = all.slice(0, limit).flatMap((index, position): Row[] => {
      const id = refId(objects[index].ref);
      const count = children.get(index)?.length ?? 0;
      // One folded row would show nothing of the component.
      const isAlone = level === 1 && all.length === 1;
      const isOpen = count > 0 && (open[id] ?? (leading.has(index) || isAlone));
      const row = {
        ...place,
        id,
        position: position + 1,
        object: objects[index],
        children: count,
        isOpen,
      };
      return [row, ...(isOpen ? rowsUnder(index, id, level + 1) : [])];
    });
    return all.length > limit
      ? [
          ...rows,
          {
            ...place,
            id: `${parent ?? ''} more`,
            position: limit + 1,
            more: all.length - limit,
          },
        ]
      : rows;
  };
  return rowsUnder(undefined, undefined, 1);
}
