import {
  PreconditionFailed,
  type RawObject,
  valueAt,
} from 'backstage-plugin-reconciliation-health-node';
import type {
  ClusterObject,
  PatchStep,
  Ref,
} from 'reconciliation-health-engine';
import { RoutingClient } from '../run/RoutingClient';
import { withholdingWords } from './withholdingWords';

/** A ControllerRevision holds a patch of its workload, and a ReplicaSet adds a label of its own. */
function templateIn(holder: RawObject): unknown {
  const { $patch: _directive, ...template } = structuredClone(
    valueAt(
      holder,
      holder.kind === 'ReplicaSet' ? '/spec/template' : '/data/spec/template',
    ),
  ) as {
    $patch?: string;
    metadata?: { labels?: Record<string, string> };
  };
  if (holder.kind === 'ReplicaSet')
    delete template.metadata?.labels?.['pod-template-hash'];
  return template;
}

/**
 * Sends a step's patch and the template of an earlier revision as one write, unless the workload's spec has changed
 * since it was `checked`. The template can hold credentials, so it exists only here.
 */
export async function rollBack(
  client: RoutingClient,
  { ref, patch }: PatchStep,
  { to, checked }: { to: Ref; checked: ClusterObject | undefined },
): Promise<'patched' | 'already'> {
  const holder = await client.get(to);
  if (!holder || holder.metadata.uid !== to.uid)
    throw new PreconditionFailed(to, holder ? 'replaced' : 'gone');
  return withholdingWords(
    client.patch(ref, [
      ...patch,
      { op: 'test', path: '/metadata/generation', value: checked?.generation },
      { op: 'replace', path: '/spec/template', value: templateIn(holder) },
    ]),
  );
}
