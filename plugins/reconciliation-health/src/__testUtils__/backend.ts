import { ResponseError } from '@backstage/errors';
import type { SignalApi } from '@backstage/plugin-signals-react';

export function refusal(status: number, message: string, extra?: object) {
  const body = {
    error: { name: 'Error', message },
    response: { statusCode: status },
    ...extra,
  };
  return ResponseError.fromResponse({
    status,
    statusText: 'Refused',
    headers: new Headers({ 'content-type': 'application/json' }),
    text: async () => JSON.stringify(body),
  } as Response);
}

export function fakeSignals() {
  const listeners = new Set<(message: never) => void>();
  const api: SignalApi = {
    subscribe(_channel, listener) {
      listeners.add(listener);
      return { unsubscribe: () => listeners.delete(listener) };
    },
  };
  return { api, listeners, send: () => listeners.forEach(l => l({} as never)) };
}
