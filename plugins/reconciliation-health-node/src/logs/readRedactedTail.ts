import { redactLog } from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { type LogTailRequest, readLogTail } from './readLogTail';

/** Redaction sees this much more than is shown, so that a key which spans lines is met from its start. */
const READ_BYTES = 256 * 1024;

/**
 * The last whole lines that fit the limits, redacted. `isCut` says that the log may have more before them.
 * @public
 */
export async function readRedactedTail(
  connection: ClusterConnection,
  request: LogTailRequest,
): Promise<{ tail: string; isCut: boolean }> {
  const { limitBytes, tailLines } = request;
  const lines = await readLogTail(connection, {
    ...request,
    limitBytes: Math.max(READ_BYTES, limitBytes),
  });
  const text = Buffer.from(redactLog(lines.map(line => line.text)));
  if (text.length <= limitBytes)
    return { tail: text.toString(), isCut: lines.length >= tailLines };
  const lineStart = text.indexOf('\n', text.length - limitBytes - 1) + 1;
  return {
    tail: text.toString('utf8', lineStart || text.length - limitBytes),
    isCut: true,
  };
}
