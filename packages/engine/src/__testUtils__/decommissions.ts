import { ofEntity } from './objects';
import { planOf } from './plans';

export const entity = {
  ref: 'component:default/shop',
  name: 'shop',
  selection: { id: 'shop' },
};
export const ours = ofEntity('shop');

/** A plan for the entity `shop`, as `planOf` gives it. */
export const decommissionOf = (objects, options = {}, rest = {}) =>
  planOf('decommission', undefined, objects, { entity, options, ...rest });
