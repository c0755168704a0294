import { styleText } from 'node:util';

export function progress(message: string): void {
  const seconds = `${Math.round(process.uptime())}s`.padStart(5);
  console.log(`${styleText('dim', seconds)}  ${message}`);
}

/** For what must not be missed among the other lines. */
export function warn(...lines: string[]): void {
  const text = lines
    .flatMap(line => line.split('\n'))
    .map(line => `!!! ${line}`);
  console.log(`\n${styleText(['bold', 'yellow'], text.join('\n'))}\n`);
}
