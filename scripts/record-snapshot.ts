import { writeFileSync } from 'node:fs';
import { provideLab } from './clusters/provideLab';
import { formatRecording, recordingFile } from './snapshot/Recording';
import { recordLab } from './snapshot/recordLab';
import { progress } from './util/output';
import { runCommand } from './util/runCommand';

const credentialPattern = /eyJ[\w-]+\.eyJ|-----BEGIN|LS0tLS1CRUdJT/;

runCommand(async scope => {
  const lab = await provideLab(scope, scope.temporaryDirectory('recording'));
  const recording = await recordLab(lab);
  const text = formatRecording(recording);
  if (credentialPattern.test(text) || text.includes(lab.token('admin'))) {
    throw new Error(
      'The recording holds a token, a key or a certificate, so it was not saved.',
    );
  }
  writeFileSync(recordingFile, text);
  progress(`Saved ${recording.objects.length} objects in ${recordingFile}`);
  return 0;
});
