/** @public */
export interface LabelRequirement {
  key: string;
  operator: 'In' | 'NotIn' | 'Exists' | 'DoesNotExist' | 'Gt' | 'Lt';
  values: string[];
}

/**
 * All of its requirements must hold.
 * @public
 */
export type LabelSelector = LabelRequirement[];

/**
 * What an entity claims as its own.
 * @public
 */
export interface Selection {
  /** Selects by the `backstage.io/kubernetes-id` label, unless `labels` is given. */
  id?: string;
  labels?: LabelSelector;
  /** Confines `id` and `labels`. What the selected objects own or manage may lie elsewhere. */
  namespaces?: string[];
  argo?: { name?: string; labels?: LabelSelector; namespace?: string };
  /** Lower-case owner refs. Only objects whose cluster names one of them as an owner are members. */
  consentedTo?: string[];
}
