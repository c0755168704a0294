const { existsSync } = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');

const WORKERS_WHILE_SHARING = 2;

// Jest cannot add workers during a run, so the later ones wait here until the other suite has ended.
module.exports = async () => {
  const { JEST_WORKER_ID, TEST_SHARING_FILE } = process.env;
  if (Number(JEST_WORKER_ID) <= WORKERS_WHILE_SHARING) return;
  while (existsSync(TEST_SHARING_FILE)) await sleep(500);
};
