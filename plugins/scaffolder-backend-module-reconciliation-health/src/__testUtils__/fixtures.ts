import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { ResponseError } from '@backstage/errors';

export function clusterHealth(rest = {}) {
  return {
    name: 'east',
    health: 'healthy',
    objectCount: 3,
    stale: false,
    notChecked: [],
    deletion: { phase: 'active', counts: { gone: 0, total: 0 } },
    ...rest,
  };
}

export function finding(code, rest = {}) {
  return {
    id: code,
    code,
    cluster: 'east',
    severity: 'warning',
    summary: `Summary of ${code}.`,
    evidence: [],
    advice: 'Look at it.',
    ...rest,
  };
}

export function refusal(status, message) {
  return ResponseError.fromResponse(
    Response.json(
      {
        error: { name: 'Error', message },
        request: {},
        response: { statusCode: status },
      },
      { status },
    ),
  );
}

/** Runs an action's handler. Runs that share `checkpoints` are one task that was resumed. */
export function stepOf(createAction, client, context = {}) {
  const { checkpoints = new Map(), ...rest } = context;
  const lines = [];
  const output = {};
  const log = line => lines.push(line);
  const action = createAction({
    auth: mockServices.auth(),
    client,
    templates: { assertListed: async () => {} },
    pollMs: 1,
  });
  const run = input =>
    action.handler({
      input,
      logger: { info: log, warn: log },
      output: (name, value) => (output[name] = value),
      getInitiatorCredentials: async () => mockCredentials.user(),
      async checkpoint({ key, fn }) {
        if (!checkpoints.has(key)) checkpoints.set(key, await fn());
        return checkpoints.get(key);
      },
      ...rest,
    });
  return { run, output, log: () => lines.join('\n') };
}
