import { gzipSync } from 'fflate';
import {
  annotated,
  changed,
  job,
  labelled,
  minutesAgo,
  secret,
} from './objects';

/** The marks that Helm puts on what it installs. */
export const installedBy = (name, namespace = 'shop') =>
  annotated({
    'meta.helm.sh/release-name': name,
    'meta.helm.sh/release-namespace': namespace,
  });

export const createdAgo = minutes => ({
  metadata: { creationTimestamp: minutesAgo(minutes) },
});

/** Helm's Secret as a scan has it: the metadata alone. */
export function scannedRecord(name, version, status, ...changes) {
  return secret(
    `sh.helm.release.v1.${name}.v${version}`,
    labelled({ owner: 'helm', name, version: `${version}`, status }),
    ...changes,
  );
}

/** Helm's Secret as a plan has it. `release` overrides fields of what is packed in it. */
export function fullRecord(name, version, status, objects, release = {}) {
  const documentOf = ({ apiVersion, kind, metadata }) =>
    JSON.stringify({
      apiVersion,
      kind,
      metadata: {
        name: metadata.name,
        namespace: metadata.namespace,
        annotations: metadata.annotations,
      },
    });
  const content = changed(
    {
      name,
      namespace: 'shop',
      info: { status, description: 'hunter2' },
      config: { password: 'hunter2' },
      manifest: objects.map(one => `---\n${documentOf(one)}\n`).join(''),
    },
    release,
  );
  const packed = gzipSync(new TextEncoder().encode(JSON.stringify(content)));
  return scannedRecord(name, version, status, {
    type: 'helm.sh/release.v1',
    data: { release: btoa(btoa(String.fromCharCode(...packed))) },
  });
}

export const asHook = events => annotated({ 'helm.sh/hook': events });

/** A running hook, labelled as most charts do. */
export function hookJob(name, release, ...changes) {
  return job(
    name,
    asHook('pre-upgrade'),
    labelled({ 'app.kubernetes.io/instance': release }),
    { status: { active: 1 } },
    ...changes,
  );
}
