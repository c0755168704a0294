import { readFile } from 'node:fs/promises';
import { resolvePackagePath } from '@backstage/backend-plugin-api';
import type { Request, Response, Router } from 'express';
import { load } from 'js-yaml';
import type { Answer, Routes } from '../access/Routes';
import { answerConflict } from '../operations/answerConflict';
import { type ApiSpec, validatingRouter } from './validatingRouter';

export const openApiPath = resolvePackagePath(
  'backstage-plugin-reconciliation-health-backend',
  'openapi.yaml',
);

const methods = ['get', 'post', 'put', 'delete'] as const;

/** Serves the routes of openapi.yaml and no others, and checks each request against it. */
export async function createRouter(): Promise<{
  router: Router;
  routes: Routes;
}> {
  const spec = load(await readFile(openApiPath, 'utf8')) as ApiSpec;
  const router = validatingRouter(spec);
  const specified = Object.entries(spec.paths ?? {}).flatMap(([path, item]) =>
    methods.map(method => ({ method, path, id: item[method]?.operationId })),
  );

  const routes: Routes = {
    add(operationId, handle) {
      const route = specified.find(({ id }) => id === operationId);
      if (!route) throw new Error(`openapi.yaml has no ${operationId}.`);
      router[route.method](
        route.path.replace(/\{(\w+)\}/g, ':$1'),
        async (request: Request, response: Response) =>
          send(response, await handle(request)),
        answerConflict,
      );
    },
  };
  return { router, routes };
}

function send(response: Response, answer: Answer): void {
  if ('file' in answer) response.attachment(answer.name).send(answer.file);
  else if ('json' in answer)
    response.status(answer.status ?? 200).json(answer.json);
  else response.status(answer.status).end();
}
