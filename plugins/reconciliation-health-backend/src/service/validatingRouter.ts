import { InputError } from '@backstage/errors';
import express, { type ErrorRequestHandler, type Router } from 'express';
import { middleware as validate } from 'express-openapi-validator';
import promiseRouter from 'express-promise-router';

export type ApiSpec = Exclude<
  Awaited<Parameters<typeof validate>[0]['apiSpec']>,
  string
>;

const refuse: ErrorRequestHandler = (error, _request, _response, next) =>
  next(new InputError(error.message));

/**
 * A router that refuses requests that do not fit `spec`, and serves it. Backstage's helper for this would be a second
 * copy of the plugin API as a dependency, and is not in every backend as a peer.
 */
export function validatingRouter(spec: ApiSpec): Router {
  const router = promiseRouter();
  router.use(
    express.json(),
    validate({
      apiSpec: spec,
      ignoreUndocumented: true,
      useRequestUrl: true,
      validateRequests: {
        allowUnknownQueryParameters: false,
        coerceTypes: false,
      },
    }),
    refuse,
  );
  router.get('/openapi.json', ({ baseUrl }, response) => {
    const paths = Object.entries(spec.paths ?? {}).map(([path, item]) => [
      baseUrl + path,
      item,
    ]);
    response.json({ ...spec, paths: Object.fromEntries(paths) });
  });
  return router;
}
