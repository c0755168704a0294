// The lab keeps these to itself, but the scripts that drive it need the same.
/* eslint-disable @backstage/no-relative-monorepo-imports */
export { withLock } from '../../packages/lab/src/tools/withLock';
export { freePort } from '../../packages/lab/src/util/freePort';
export { messageOf } from '../../packages/lab/src/util/messageOf';
