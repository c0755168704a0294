import { resolve } from 'node:path';

export function inRepository(...segments: string[]): string {
  return resolve(__dirname, '../..', ...segments);
}
