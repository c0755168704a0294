import type { KubeObject } from 'reconciliation-health-lab';
import { inRepository } from '../util/inRepository';

/** One entry of an API server's discovery. */
export interface ApiResource {
  /** The plural, as in URLs. */
  name: string;
  kind: string;
  namespaced: boolean;
  verbs: string[];
}

export interface RecordedResource extends Omit<ApiResource, 'verbs'> {
  groupVersion: string;
  /** The lab's reader may not list it, so the replay refuses too. */
  forbidden?: boolean;
}

export interface Recording {
  recordedAt: string;
  resources: RecordedResource[];
  objects: KubeObject[];
}

export const recordingFile = inRepository('examples/lab-snapshot.jsonl');

/** The first line is the header; each further line is an object. */
export function formatRecording({ objects, ...header }: Recording): string {
  return [header, ...objects].map(line => `${JSON.stringify(line)}\n`).join('');
}

/** Controllers keep moving these on. In a replay they would stand still, as if the controller had stopped. */
const HEARTBEATS = ['reconciledAt', 'lastReconciled'];

/** Moves every timestamp, so that the recording seems to have been made at `now`. */
export function parseRecording(text: string, now: Date): Recording {
  const { recordedAt }: Recording = JSON.parse(
    text.slice(0, text.indexOf('\n')),
  );
  const shiftMs =
    Math.floor((now.getTime() - Date.parse(recordedAt)) / 1000) * 1000;
  const shifted = text.replace(
    /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?=(\.\d+)?Z)/g,
    time =>
      new Date(Date.parse(`${time}Z`) + shiftMs)
        .toISOString()
        .slice(0, time.length),
  );
  const [header, ...objects] = shifted
    .trimEnd()
    .split('\n')
    .map(line =>
      JSON.parse(line, (key, value) =>
        HEARTBEATS.includes(key) ? undefined : value,
      ),
    );
  return { ...header, objects };
}

export function apiPath(groupVersion: string): string {
  return groupVersion === 'v1' ? '/api/v1' : `/apis/${groupVersion}`;
}
