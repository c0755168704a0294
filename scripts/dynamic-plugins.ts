import {
  DYNAMIC_DIR,
  exportDynamicPlugins,
} from './packaging/exportDynamicPlugins';
import { packAll } from './packaging/packAll';
import { progress } from './util/output';
import { runCommand } from './util/runCommand';

runCommand(async scope => {
  await packAll(scope);
  await exportDynamicPlugins(scope);
  progress(`The dynamic plugins are in ${DYNAMIC_DIR}`);
  return 0;
});
