import { type Entity, stringifyEntityRef } from '@backstage/catalog-model';
import { ownersOf } from './readEntityQuery';

export interface OwnedRef {
  ref: string;
  owners: readonly string[];
}

export function ownedRefOf(entity: Entity): OwnedRef {
  return { ref: stringifyEntityRef(entity), owners: ownersOf(entity) };
}
