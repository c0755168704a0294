import { readFileSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { satisfies } from 'semver';

const PROXY_FILE = normalize('/dist/service/KubernetesProxy.cjs.js');
/** 0.21.14 was cut from an older line. */
const WITHHOLDING_VERSIONS = '0.21.13 || >=0.21.15';

/**
 * Whether the Kubernetes plugin's proxy is known to keep a caller's token from every cluster. The plugin does not tell
 * its version, so this goes by the copies that this process has loaded, and is false where it runs in another.
 */
export function proxyWithholdsToken(
  loadedFiles = Object.keys(require.cache),
): boolean {
  const versions = loadedFiles
    .filter(file => file.endsWith(PROXY_FILE))
    .map(file => join(file, '../../../package.json'))
    .map(file => JSON.parse(readFileSync(file, 'utf8')).version);
  return (
    versions.length > 0 &&
    versions.every(version => satisfies(version, WITHHOLDING_VERSIONS))
  );
}
