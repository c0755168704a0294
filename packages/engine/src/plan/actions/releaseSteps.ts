import { isPastTimeout } from '../../cluster/kinds/flux/classifyRelease';
import { dependenciesOf } from '../../cluster/kinds/flux/fluxFields';
import type { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { sourceOf } from '../../cluster/kinds/flux/sourceOf';
import { named, titled } from '../../cluster/kinds/named';
import { releaseStateOf } from '../../diagnose/releases/releaseStateOf';
import {
  conditionOf,
  falseCondition,
  trueCondition,
} from '../../model/util/conditions';
import type { Draft } from '../draft/Draft';

/** Blocks where Flux is at work on the release, or could not act on it now. */
export function requireStuckRelease(draft: Draft, release: HelmRelease): void {
  const { graph, context } = draft;
  const state = releaseStateOf(release, context);
  const isRunning =
    conditionOf(release, 'Ready')?.status === 'Unknown' &&
    !isPastTimeout(release, context.now);
  if (state === 'uninstalling')
    draft.block(
      'not-applicable',
      `${titled(release)} is already being deleted.`,
      release,
    );
  else if (state === 'suspended')
    draft.block(
      'suspended',
      `${titled(
        release,
      )} is suspended, and Flux would ignore the request. Resume it first.`,
      release,
    );
  else if (state === 'ready')
    draft.block(
      'not-applicable',
      `${titled(release)} is ready: its deployed revision is serving.`,
      release,
    );
  else if (state === 'progressing' || isRunning)
    draft.block(
      'action-running',
      `Flux is working on ${named(release)}. Wait for the outcome.`,
      release,
    );
  else if (state === 'source-not-ready' || state === 'dependency-not-ready') {
    draft.block(
      'prerequisite-not-ready',
      `${titled(release)} waits for its ${
        state.split('-')[0]
      }, and Flux goes on by itself once that is ready.`,
      release,
    );
  }

  const source = sourceOf(release);
  for (const ref of [...(source ? [source] : []), ...dependenciesOf(release)]) {
    const wasRead = draft.requireRead(ref, ref.namespace);
    const needed = graph.find(ref);
    if (wasRead && !needed) {
      const message = `${titled(release)} needs ${named(ref)}, which ${
        graph.isFromFile
          ? 'is not in the input. Without it'
          : 'does not exist, so'
      } Flux could not install it.`;
      if (graph.isFromFile) draft.warn('prerequisite-not-ready', message, ref);
      else draft.block('prerequisite-not-ready', message, ref);
    }
    if (
      needed &&
      (ref === source
        ? falseCondition(needed, 'Ready')
        : !trueCondition(needed, 'Ready'))
    ) {
      draft.block(
        'prerequisite-not-ready',
        `${titled(release)} needs ${named(
          needed,
        )}, which is not ready, so Flux could not install it now.`,
        needed,
      );
    }
  }
}
