import type { RecordedResource } from '../../snapshot/Recording';
import type { ClusterAccess } from '../Bench';
import { DatabaseAddress } from '../PluginDatabase';

/** One measurement in a new process, where no code is warm and nothing else is on the heap. */
export interface Job {
  /** List and parse; keep a snapshot; or run the backend plugin until it has stored its first scan, or beyond that. */
  task: 'floor' | 'snapshot' | 'scan' | 'follow';
  via: 'direct' | 'proxy';
  cluster: ClusterAccess;
  components: number;
  oneNamespace?: boolean;
  resources: RecordedResource[];
  database: DatabaseAddress;
  resultFile: string;
}

export interface JobResult {
  endedAt: number;
  /** What is still held after a garbage collection. */
  heapBytes: number;
}
