import type { RuleContext } from '../../evaluation/Rule';
import { CustomResourceDefinition, Namespace } from '../../kinds/cluster';
import { Event } from '../../kinds/Event';
import { PersistentVolume } from '../../kinds/storage';
import { refKey } from '../../model/Ref';
import { groupBy } from '../../util/collections';
import { oncePer } from '../../util/oncePer';
import { lostParentOf } from './lostParentOf';

/** The tools leave these behind by design, since they hold data or other teams' objects. */
const OUTLASTING_KINDS = [
  CustomResourceDefinition,
  Namespace,
  PersistentVolume,
  Event,
];

/** Each parent that has gone, with the objects that still name it, and when a running scanner first missed it. */
export const orphanedFamilies = oncePer((context: RuleContext) => {
  const { lostParents } = context.observations;
  const orphans = context.graph.objects.flatMap(object => {
    const parent =
      !OUTLASTING_KINDS.some(kind => kind.is(object)) &&
      lostParentOf(object, context);
    return parent ? [{ object, parent }] : [];
  });
  return [...groupBy(orphans, ({ parent }) => refKey(parent.ref))].map(
    ([key, family]) => ({
      parent: family[0].parent,
      children: family.map(({ object }) => object),
      missedAt:
        lostParents && !lostParents.has(key)
          ? new Date(context.now).toISOString()
          : lostParents?.get(key),
    }),
  );
});
