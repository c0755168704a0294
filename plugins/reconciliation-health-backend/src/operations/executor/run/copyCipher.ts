import {
  createCipheriv,
  createDecipheriv,
  hkdfSync,
  randomBytes,
} from 'node:crypto';
import type { RawObject } from 'backstage-plugin-reconciliation-health-node';

export class UnreadableCopyError extends Error {}

const ALGORITHM = 'aes-256-gcm';
const IV_BYTES = 12;
const TAG_BYTES = 16;

interface CopyKey {
  secret: string | undefined;
  /** A copy opens only for the operation that sealed it. */
  operationId: string;
}

function derive({ secret, operationId }: CopyKey): Buffer {
  if (!secret)
    throw new Error('`reconciliationHealth.actions.encryptionKey` is not set.');
  return Buffer.from(hkdfSync('sha256', secret, operationId, 'saved copy', 32));
}

export function sealCopy(object: RawObject, key: CopyKey): string {
  const iv = randomBytes(IV_BYTES);
  const cipher = createCipheriv(ALGORITHM, derive(key), iv);
  const body = Buffer.concat([
    cipher.update(JSON.stringify(object)),
    cipher.final(),
  ]);
  return Buffer.concat([iv, body, cipher.getAuthTag()]).toString('base64');
}

export function openCopy(sealed: string, key: CopyKey): RawObject {
  const bytes = Buffer.from(sealed, 'base64');
  try {
    const decipher = createDecipheriv(
      ALGORITHM,
      derive(key),
      bytes.subarray(0, IV_BYTES),
      { authTagLength: TAG_BYTES },
    );
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    const text = Buffer.concat([
      decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)),
      decipher.final(),
    ]);
    return JSON.parse(text.toString());
  } catch {
    throw new UnreadableCopyError(
      'The saved copy cannot be decrypted. Put back the `reconciliationHealth.actions.encryptionKey` that it was saved with.',
    );
  }
}
