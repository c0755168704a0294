import { gunzipSync, gzipSync } from 'node:zlib';
import {
  PreconditionFailed,
  valueAt,
} from 'backstage-plugin-reconciliation-health-node';
import type { PatchStep } from 'reconciliation-health-engine';
import type { RoutingClient } from '../run/RoutingClient';
import { withholdingWords } from './withholdingWords';

const RELEASE_PATH = '/data/release';
const MAX_RECORD_BYTES = 64 * 1024 * 1024;

function fromBase64(text: string): Buffer {
  return Buffer.from(text, 'base64');
}

/** The same record with the status `failed`, as Helm writes it after an error. Nothing for one that is not pending. */
function markedFailed(encoded: unknown): string | undefined {
  try {
    const bytes = fromBase64(fromBase64(String(encoded)).toString());
    const isPacked = bytes[0] === 0x1f && bytes[1] === 0x8b;
    const json = isPacked
      ? gunzipSync(bytes, { maxOutputLength: MAX_RECORD_BYTES })
      : bytes;
    const release = JSON.parse(json.toString());
    const { status } = release.info;
    if (!status.startsWith('pending-')) return undefined;
    release.info.status = 'failed';
    release.info.description = `Unlocked in Backstage after an interrupted run left it ${status}`;
    const packed = gzipSync(JSON.stringify(release));
    return Buffer.from(packed.toString('base64')).toString('base64');
  } catch {
    // A parser's error would quote the record.
    return undefined;
  }
}

/** Sends a step's patch and the rewritten record as one write. The record holds credentials, so it exists only here. */
export async function unlockRecord(
  client: RoutingClient,
  { ref, patch }: PatchStep,
): Promise<'patched' | 'already'> {
  const live = await client.get(ref);
  if (!live) throw new PreconditionFailed(ref, 'gone');
  const value = markedFailed(valueAt(live, RELEASE_PATH));
  if (!value) throw new PreconditionFailed(ref, 'changed', RELEASE_PATH);
  return withholdingWords(
    client.patch(ref, [...patch, { op: 'add', path: RELEASE_PATH, value }]),
  );
}
