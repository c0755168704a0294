import { styleText } from 'node:util';

export function progress(message: string): void {
  const seconds = `${Math.round(process.uptime())}s`.padStart(5);
  console.log(`${styleText('dim', seconds)}  ${message}`);
}

/** For what must not be missed among the other lines. */
export function warn(...lines: string[]): void {
  console.log(loudly(...lines));
}

export function loudly(...lines: string[]): string {
  const text = lines.join('\n').replace(/^/gm, '!!! ');
  return `\n${styleText(['bold', 'yellow'], text)}\n`;
}
