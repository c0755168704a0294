import {
  clustersOf,
  describeNeed,
  hasStarted,
  nameOfPart,
  Operation,
  uncoveredBy,
  unmetNeedsOf,
} from 'backstage-plugin-reconciliation-health-common';
import { describeRef } from './describeRef';
import { withoutLinks } from './withoutLinks';

const MAX_NAMED = 20;
const RETAINED_DATA_PATH = '/retained-data';

/** A name from a cluster cannot end its code span, and so cannot become a link. */
function code(text: string): string {
  return `\`${text.replace(/[`\s]+/g, ' ')}\``;
}

function listOf(names: string[]): string {
  const more = names.length - MAX_NAMED;
  return `${names.slice(0, MAX_NAMED).map(code).join(', ')}${
    more > 0 ? ` and ${more} more` : ''
  }`;
}

function removedBy({ state, removes }: Operation): string[] {
  return state === 'succeeded' ? removes.map(describeRef) : [];
}

function dataOf({ action, approval, volumes }: Operation): string[] {
  if (!hasStarted({ approval })) return [];
  // The decommission before it has named the rest.
  const own = volumes.filter(one => action !== 'finalize' || one.mustRetain);
  return own.flatMap(
    ({ volume, claim, holder, origin, mustRetain, size, secrets }) => {
      const had = holder ?? (mustRetain ? claim : undefined);
      const name = origin ?? (had && `${had.namespace}/${had.name}`);
      if (!volume || !name) return [];
      return `The data of ${code(name)}${
        size ? ` (${code(size)})` : ''
      } is retained on ${code(volume.name)}${
        secrets ? `, with the Secrets ${listOf(secrets)}` : ''
      }.`;
    },
  );
}

function leftToDoAfter(operation: Operation): string[] {
  const {
    action,
    state,
    steps,
    trial,
    component,
    dependents,
    entityReturnsFrom,
  } = operation;
  if (operation.approval && !hasStarted(operation))
    return unmetNeedsOf(operation.approval).map(describeNeed);
  const live =
    dependents?.items.filter(({ isLive }) => isLive).map(({ name }) => name) ??
    [];
  const spared = component?.spares.map(({ ref }) => describeRef(ref)) ?? [];
  return [
    trial &&
      `Nothing, unless you want it back: restore it on its page before ${trial.endsAt}.`,
    ...steps
      .filter(step => step.phase === 'git' && step.state !== 'done')
      .map(
        ({ why }) => `${trial ? 'After the trial: ' : ''}${withoutLinks(why)}`,
      ),
    live.length > 0 && `Have the owners of ${listOf(live)} stop using it.`,
    dataOf(operation).length > 0 &&
      state === 'succeeded' &&
      'Purge the retained data once nobody needs it.',
    action === 'finalize' &&
      spared.length > 0 &&
      `Remove ${listOf(spared)} once nothing uses it.`,
    entityReturnsFrom &&
      `Remove the entity from ${code(
        entityReturnsFrom,
      )}, or the catalog will list it again.`,
  ].filter(line => typeof line === 'string');
}

/** Its link leads to a page that outlives the entity. */
export function describeStarted(
  operations: Operation[],
  retainedDataUrl = RETAINED_DATA_PATH,
) {
  const operationIds = operations.map(({ id }) => id);
  return {
    operationIds,
    awaitingApproval: operations.some(
      ({ state }) => state === 'awaiting-approval',
    ),
    operationUrl: `${retainedDataUrl}?${new URLSearchParams({
      operation: operationIds.join(','),
    })}`,
  };
}

function leadOf(operations: Operation[]): string {
  const [{ action, part }] = operations;
  const what = part
    ? `The component's part in ${withoutLinks(nameOfPart(part))}`
    : 'The component';
  if (!operations.every(hasStarted))
    return `The ${action} awaits approval, and nothing has been changed.`;
  if (operations.some(({ trial }) => trial))
    return `${what} is switched off for a trial, and nothing has been removed.`;
  if (operations.some(({ state }) => state === 'running'))
    return `${what} is not deleted yet, and the decommission goes on.`;
  const where =
    uncoveredBy(operations).length > 0
      ? ` in ${listOf([
          ...new Set(operations.flatMap(clustersOf)),
        ])}, but may live on elsewhere`
      : '';
  return action === 'finalize'
    ? withoutLinks(
        [...new Set(operations.map(({ outcome }) => outcome))].join(' '),
      )
    : `${what} is deleted${where}.`;
}

/** The outputs of a step that has decommissioned or finalized. */
export function describeResult(
  operations: Operation[],
  retainedDataUrl = RETAINED_DATA_PATH,
) {
  const removed = operations.flatMap(removedBy);
  const leftToDo = [
    ...uncoveredBy(operations).map(withoutLinks),
    ...new Set(operations.flatMap(leftToDoAfter)),
  ];
  const paragraphs =
    operations.length === 0
      ? ['This is a dry run, so nothing was done.']
      : [
          leadOf(operations),
          removed.length > 0 && `**Removed:** ${listOf(removed)}.`,
          operations.flatMap(dataOf).join(' '),
          leftToDo.length > 0 &&
            `**Left to do:**\n\n${leftToDo
              .map(line => `- ${line}`)
              .join('\n')}`,
        ];
  return {
    result: paragraphs.filter(Boolean).join('\n\n'),
    removed,
    leftToDo,
    retainedDataUrl,
  };
}
