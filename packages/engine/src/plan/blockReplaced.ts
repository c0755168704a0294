import { formatRef, type Ref } from '../model/Ref';
import { code } from '../model/util/wording';
import type { Draft } from './Draft';

export function blockReplaced(draft: Draft, ref: Ref): void {
  const name = code(formatRef(ref));
  draft.block(
    'replaced',
    `${name} has been replaced by another object of the same name.`,
    ref,
  );
}
