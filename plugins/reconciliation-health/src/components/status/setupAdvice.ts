import type { Entity } from '@backstage/catalog-model';
import {
  entityAnnotations,
  type EntitySelection,
} from 'backstage-plugin-reconciliation-health-common';
import type { Situation } from '../../health/situationOf';

export interface SetupStep {
  /** With names between backticks. */
  text: string;
  snippet?: { label: string; yaml: string };
}

const { kubernetesId, labelSelector, argoAppName } = entityAnnotations;

/** How to get an entity's objects to show, in the situations that its owners can fix. */
export function setupAdvice(
  situation: Situation,
  selection: EntitySelection,
  entity: Entity,
): SetupStep[] {
  const { name } = entity.metadata;
  if (selection.state === 'no-annotation') {
    return [
      {
        text: 'Add this annotation to the entity’s `catalog-info.yaml`:',
        snippet: metadata('annotations', kubernetesId, name),
      },
      {
        text: 'Put the same label on its HelmRelease, Deployment or other top-level objects. What they own is found by itself.',
        snippet: metadata('labels', kubernetesId, name),
      },
      {
        text: `To use labels that you already have, set \`${labelSelector}\` instead. For Argo CD, set \`${argoAppName}\`.`,
      },
    ];
  }
  if (selection.state === 'invalid') {
    return [
      { text: selection.message },
      {
        text: 'Correct the annotation in the entity’s `catalog-info.yaml`. A label selector looks like this:',
        snippet: metadata(
          'annotations',
          labelSelector,
          `app=${name},tier in (web,worker)`,
        ),
      },
    ];
  }
  if (selection.whyNoCluster) return [{ text: selection.whyNoCluster }];
  if (situation === 'no-cluster') {
    return [
      {
        text: 'Ask your Backstage administrators to add a cluster to the Kubernetes plugin, or under `reconciliationHealth.clusters`.',
      },
    ];
  }
  return situation === 'nothing-matched'
    ? whenNothingMatched(selection, entity)
    : [];
}

function whenNothingMatched(
  selection: Extract<EntitySelection, { consentRequired: boolean }>,
  entity: Entity,
): SetupStep[] {
  const { name, annotations = {} } = entity.metadata;
  const sought = [
    selection.labelSelector &&
      `objects labelled \`${selection.labelSelector}\``,
    selection.argoApplication &&
      `the Argo CD Application \`${selection.argoApplication}\``,
  ].filter(Boolean);
  const where = selection.namespaces?.length
    ? `namespace ${selection.namespaces.map(n => `\`${n}\``).join(', ')}`
    : 'every namespace that can be read';

  const steps: SetupStep[] = [
    {
      text: `The scan looked for ${
        sought.join(' and ') || 'its objects'
      } in ${where}. If it is not deployed yet, there is nothing to fix.`,
    },
  ];
  if (annotations[kubernetesId] && !annotations[labelSelector]) {
    steps.push({
      text: 'Put this label on its HelmRelease, Deployment or other top-level objects:',
      snippet: metadata('labels', kubernetesId, annotations[kubernetesId]),
    });
  }
  steps.push(
    selection.labelSelector || !selection.argoApplication
      ? {
          text: 'If its objects have other labels, name those in the entity’s `catalog-info.yaml`, for example:',
          snippet: metadata(
            'annotations',
            labelSelector,
            `app.kubernetes.io/name=${name}`,
          ),
        }
      : {
          text: 'If its Application has another name, give that in the entity’s `catalog-info.yaml`, for example:',
          snippet: metadata('annotations', argoAppName, name),
        },
  );
  if (selection.consentRequired) {
    const owner = entity.relations?.find(r => r.type === 'ownedBy')?.targetRef;
    steps.push({
      text: 'This Backstage shows objects only where the cluster names the entity’s owner. Annotate them, or their namespace:',
      snippet: metadata(
        'annotations',
        'reconciliation-health/owners',
        owner ?? 'group:default/your-team',
      ),
    });
  }
  return steps;
}

function metadata(field: 'labels' | 'annotations', key: string, value: string) {
  // A JSON string is valid YAML, and keeps a name such as 123 or no a string.
  const yaml = `metadata:\n  ${field}:\n    ${key}: ${JSON.stringify(value)}`;
  return { label: `the ${field} snippet`, yaml };
}
