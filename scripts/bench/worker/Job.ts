import type { RecordedResource } from '../../snapshot/Recording';
import type { ClusterAccess } from '../Bench';

/** One measurement in a new process, where no code is warm and nothing else is on the heap. */
export interface Job {
  /** List and parse; keep a snapshot; or run the backend plugin until it has stored its first scan. */
  task: 'floor' | 'snapshot' | 'scan';
  via: 'direct' | 'proxy';
  cluster: ClusterAccess;
  components: number;
  oneNamespace?: boolean;
  resources: RecordedResource[];
  postgres: string;
  resultFile: string;
}

export interface JobResult {
  endedAt: number;
  /** What is still held after a garbage collection. */
  heapBytes: number;
}
