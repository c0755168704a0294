import type { Ref } from '../../model/Ref';
import { digestOfName, type Reference } from '../../model/Reference';
import { uniqueBy } from '../../model/util/collections';
import { isRecord, string } from '../fields/readers';
import { migratedDrivers } from '../kinds/storage/migratedDrivers';

// Built-in and custom kinds name these fields alike, so one table reads a pod, a Gateway and an operator's resource.

/** By the end of a field's name: the kind of what its text, or its `name`, stands for. */
const KIND_BY_FIELD: [RegExp, string][] = [
  [
    /(?:secret(?:Key(?:Ref|Selector)|Ref|-?Name)?|credentialName|certificateRef)s?$/i,
    'Secret',
  ],
  [/config-?Map(?:Key(?:Ref|Selector)|Ref|-?Name)?s?$/i, 'ConfigMap'],
  [/serviceAccount(?:Ref|Name)?$/i, 'ServiceAccount'],
  [/^(?:service(?:Name|Ref|s)?|backendRefs?|alternateBackends)$/, 'Service'],
  [/^(?:claimName|existingClaim)$/, 'PersistentVolumeClaim'],
  [
    /^(?:storageClass(?:Name)?|volume\.beta\.kubernetes\.io\/storage-class)$/,
    'StorageClass',
  ],
  [/^(?:ingressClassName|kubernetes\.io\/ingress\.class)$/, 'IngressClass'],
  [/^priorityClassName$/, 'PriorityClass'],
  [/^runtimeClassName$/, 'RuntimeClass'],
  [/^volumeAttributesClassName$/, 'VolumeAttributesClass'],
  [/^resourceClaimName$/, 'ResourceClaim'],
  [/^resourceClaimTemplateName$/, 'ResourceClaimTemplate'],
  [/^gatewayClassName$/, 'GatewayClass'],
  [/^parentRefs$/, 'Gateway'],
  [/^secretProviderClass$/, 'SecretProviderClass'],
  [/^secretStoreRef$/, 'SecretStore'],
  [/^(?:issuerRef|cert-manager\.io\/issuer)$/, 'Issuer'],
  [/^cert-manager\.io\/cluster-issuer$/, 'ClusterIssuer'],
  [/^middlewares$/, 'Middleware'],
];

/** Fields whose value says its own `kind`. */
const TYPED_FIELD =
  /Refs?$|From$|^(?:to|subjects|dataSource|resource|parameters)$/;

/** Labels and free-form values, and pointers at what an object serves rather than needs, such as an autoscaler's. */
const SKIPPED_FIELD =
  /^(?:values|valuesObject|substitute|attributes|claimRef|ownerRef|selector)$|(?:[lL]abels|(?:node|label|pod)Selector|[tT]argetRefs?)$/;

const MAX_DEPTH = 24;
const NAME = /^[\w.:-]{1,253}$/;

interface Mention {
  kind: string;
  name: unknown;
  namespace?: unknown;
}

/** The fields of an object that can name others. */
function referringPartOf(
  raw: Record<string, unknown>,
  { group, kind }: Ref,
): Record<string, unknown> {
  const { imagePullSecrets, secrets, subjects, roleRef, webhooks, parameters } =
    raw;
  const { annotations } = isRecord(raw.metadata)
    ? raw.metadata
    : { annotations: {} };
  const spec = isRecord(raw.spec) ? raw.spec : {};
  // A grant allows references and makes none.
  if (kind === 'ReferenceGrant') return {};
  if (kind === 'CustomResourceDefinition')
    return { conversion: spec.conversion };
  // A claim has no more use for its data source once it has a volume.
  if (group === '' && kind === 'PersistentVolumeClaim' && spec.volumeName)
    return { ...spec, dataSource: undefined, dataSourceRef: undefined };
  // With a kubeconfig, the account is one of the other cluster. A Kustomization still looks for it here before it prunes.
  if (group === 'helm.toolkit.fluxcd.io' && spec.kubeConfig)
    return { ...spec, serviceAccountName: undefined };
  return {
    spec,
    annotations,
    imagePullSecrets,
    secrets,
    subjects,
    roleRef,
    webhooks,
    parameters,
  };
}

function mentionsInText(
  field: string,
  text: string,
  holder: Record<string, unknown>,
): Mention[] {
  const kind = kindOfField(field);
  // As text, `service` is a tag or a probe's argument.
  if (!kind || field === 'service') return [];
  const [name, namespace] = text.split('/').reverse();
  const sibling = /name$/i.test(field) ? holder[`${field}space`] : undefined;
  return [{ kind, name, namespace: namespace ?? sibling }];
}

function mentionsInRecord(
  field: string,
  record: Record<string, unknown>,
): Mention[] {
  const { name, namespace } = record;
  const migrated = migratedDrivers.find(({ source }) => source === field);
  if (migrated || field === 'csi')
    return [{ kind: 'CSIDriver', name: migrated?.driver ?? record.driver }];
  if (typeof name !== 'string') return [];
  const usual = kindOfField(field);
  const kind =
    ((usual || TYPED_FIELD.test(field)) && string(record.kind)) || usual;
  if (kind) return [{ kind, name, namespace }];
  // A name with a key is how any field, such as `password`, picks an entry of one of these.
  return typeof record.key === 'string'
    ? ['Secret', 'ConfigMap'].map(guess => ({ kind: guess, name, namespace }))
    : [];
}

function kindOfField(field: string): string | undefined {
  return KIND_BY_FIELD.find(([pattern]) => pattern.test(field))?.[1];
}

function* mentionsIn(
  holder: Record<string, unknown>,
  depth: number,
): Generator<Mention> {
  for (const [field, values] of Object.entries(holder)) {
    if (SKIPPED_FIELD.test(field)) continue;
    for (const value of Array.isArray(values) ? values : [values]) {
      if (typeof value === 'string')
        yield* mentionsInText(field, value, holder);
      else if (isRecord(value) && depth < MAX_DEPTH) {
        yield* mentionsInRecord(field, value);
        yield* mentionsIn(value, depth + 1);
      }
    }
  }
}

/** The other objects that one from the API names. */
export function referencesIn(
  raw: Record<string, unknown>,
  self: Ref,
): Reference[] {
  const references: Reference[] = [];
  for (const mention of mentionsIn(referringPartOf(raw, self), 0)) {
    const { kind, name } = mention;
    if (typeof name !== 'string' || !NAME.test(name)) continue;
    const namespace = string(mention.namespace) ?? self.namespace;
    references.push({
      kind,
      // A storage class may leave it to each claim, as `${pvc.namespace}`.
      ...(namespace && NAME.test(namespace) && { namespace }),
      nameDigest: digestOfName(name),
    });
  }
  return uniqueBy(references, reference => JSON.stringify(reference));
}
