import type { RuleContext } from '../../cluster/graph/RuleContext';
import { defineSurveyInContext } from '../../cluster/graph/defineSurvey';
import { CustomResourceDefinition } from '../../cluster/kinds/core/CustomResourceDefinition';
import { Event } from '../../cluster/kinds/core/Event';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { isBookkeeping } from '../../cluster/kinds/knownKinds';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { refKey } from '../../model/Ref';
import { groupBy } from '../../model/util/collections';
import { oncePer } from '../../model/util/oncePer';
import { stampOf } from '../../model/util/time';
import { lostParentOf } from './lostParentOf';
import { lostHubRootOf } from './otherManagers';

/** The tools leave these behind by design, since they hold data or other teams' objects. */
const OUTLASTING_KINDS = [
  CustomResourceDefinition,
  Namespace,
  PersistentVolume,
  Event,
];

const orphansIn = defineSurveyInContext({
  name: 'outlived-parent',
  look(object, context) {
    if (OUTLASTING_KINDS.some(kind => kind.is(object)) || isBookkeeping(object))
      return undefined;
    const parent =
      lostParentOf(object, context) ?? lostHubRootOf(object, context.graph);
    return parent && { names: ['orphans'], value: { object, parent } };
  },
});

/** Each parent that has gone, with the objects that still name it, and when a running scanner first missed it. */
export const orphanedFamilies = oncePer((context: RuleContext) => {
  const { lostParents } = context.observations;
  const missedAt = (key: string) => {
    if (lostParents?.has(key)) return lostParents.get(key);
    const stamp = stampOf(context.now);
    return lostParents && stamp;
  };
  const orphans = orphansIn(context)
    .get('orphans')
    .map(({ value }) => value);
  return [...groupBy(orphans, ({ parent }) => refKey(parent.ref))].map(
    ([key, family]) => ({
      parent: family[0].parent,
      children: family.map(({ object }) => object),
      missedAt: missedAt(key),
    }),
  );
});
