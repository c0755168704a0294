import type { AccessNeed } from '../model/Access';
import type { Action } from '../model/Finding';
import { kindKey } from '../model/Ref';
import { needsOfAction } from '../plan/actions/needsOfAction';
import type { Lack } from './Examination';
import { isWrite } from './needsToReview';
import type { ActionGrant } from './Setup';

export interface Standing extends ActionGrant {
  /** What keeps it from being allowed. Where it is allowed, what some of its plans would still lack. */
  missing: AccessNeed[];
}

export function isAllowed({ allowed }: ActionGrant): boolean {
  return allowed === 'everywhere' || allowed === 'in-namespaces';
}

/** No grant in a namespace makes up for what is needed across the cluster. */
export function mayBeAllowedElsewhere({ allowed, missing }: Standing): boolean {
  return (
    allowed === 'in-namespaces' ||
    (allowed === 'nowhere' && missing.every(({ scope }) => scope !== 'cluster'))
  );
}

/** Where a credential with these lacks allows an action. */
export function standingOf(
  action: Action,
  lacks: readonly Lack[],
  absentKinds: readonly string[],
): Standing {
  const needs = needsOfAction(action);
  const writes = needs.filter(need => !need.optional && isWrite(need));
  // A kind that is not there is never missing, which would allow the action to anyone.
  if (
    writes.every(({ group, kind = '' }) =>
      absentKinds.includes(kindKey({ group, kind })),
    )
  )
    return { action, allowed: 'not-applicable', missing: [] };

  const values = new Set(needs.map(({ value }) => value));
  const own = lacks.filter(({ need }) => values.has(need.value));
  const required = own.filter(({ need }) => !need.optional);
  if (required.length === 0)
    return { action, allowed: 'everywhere', missing: needsOf(own) };

  // An account that is limited to namespaces goes without what is `unlimited`. Where that is the only write that the
  // action must have, its writes in a namespace decide.
  const hasOtherWrite = writes.some(({ scope }) => scope !== 'unlimited');
  const deciding = own.filter(
    ({ need }) =>
      need.scope !== 'unlimited' &&
      (!need.optional || (!hasOtherWrite && need.scope === 'namespace')),
  );
  const namespaces = (deciding.at(0)?.grantedIn ?? []).filter(name =>
    deciding.every(({ grantedIn }) => grantedIn.includes(name)),
  );
  if (namespaces.length === 0)
    return { action, allowed: 'nowhere', missing: needsOf(required) };

  const left = own.filter(({ need, grantedIn }) =>
    need.scope === 'unlimited'
      ? !need.optional
      : namespaces.some(name => !grantedIn.includes(name)),
  );
  return {
    action,
    allowed: 'in-namespaces',
    namespaces,
    missing: needsOf(left),
  };
}

function needsOf(lacks: readonly Lack[]): AccessNeed[] {
  return lacks.map(({ need }) => need);
}
