import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { sendCommand } from '../supervisor/sendCommand';
import { isProcessAlive } from '../util/isProcessAlive';
import { readLabState } from '../supervisor/readLabState';

/** Empties `dir` for a new lab. Refuses one that is in use, or that holds anything but the remains of a lab. */
export async function claimDirectory(dir: string): Promise<void> {
  const marker = join(dir, 'lab-starter.pid');
  const state = readLabState(dir);
  // After a reboot the saved process id may belong to something else, so ask.
  if (
    state &&
    (await sendCommand(state, 'ping').then(
      () => true,
      () => false,
    ))
  ) {
    throw new Error(`A lab is already running in ${dir}`);
  }
  if (existsSync(marker)) {
    const starter = Number(readFileSync(marker, 'utf8'));
    if (!state && starter !== process.pid && isProcessAlive(starter)) {
      throw new Error(`Process ${starter} is already starting a lab in ${dir}`);
    }
    rmSync(dir, { recursive: true });
  } else if (existsSync(dir) && readdirSync(dir).length > 0) {
    throw new Error(
      `${dir} is not empty. A lab needs a directory of its own, and removes it when it stops`,
    );
  }
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  writeFileSync(marker, String(process.pid), { flag: 'wx' });
}
