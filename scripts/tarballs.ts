import { packAll } from './packaging/packAll';
import { inRepository } from './util/inRepository';
import { progress } from './util/output';
import { runCommand } from './util/runCommand';

runCommand(async scope => {
  await packAll(scope);
  progress(`The tarballs are in ${inRepository('dist')}`);
  return 0;
});
