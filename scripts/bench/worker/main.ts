import { readFileSync, writeFileSync } from 'node:fs';
import type { Job } from './Job';
import { tasks } from './tasks';

const job: Job = JSON.parse(readFileSync(process.argv[2], 'utf8'));

tasks[job.task](job).then(
  result => {
    writeFileSync(job.resultFile, JSON.stringify(result));
    process.exit(0);
  },
  error => {
    console.error(error);
    process.exit(1);
  },
);
