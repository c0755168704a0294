import type {
  BackstageCredentials,
  HttpAuthService,
} from '@backstage/backend-plugin-api';
import { stringifyEntityRef } from '@backstage/catalog-model';
import type { Request } from 'express';
import type { Visible } from './Visible';

export type Answer =
  | { json: Visible<object>; status?: 200 | 201 }
  | { file: Visible<string>; name: string }
  | { status: 204 };

/** How a feature serves a route. It never gets the response, so nothing leaves that has not passed the filter. */
export interface Routes {
  /** The method and the path are those of this `operationId` in openapi.yaml. */
  add(operationId: string, handle: (request: Request) => Promise<Answer>): void;
}

export function credentialsOf(
  { httpAuth }: { httpAuth: HttpAuthService },
  request: Request,
): Promise<BackstageCredentials> {
  return httpAuth.credentials(request, { allow: ['user', 'service'] });
}

export function entityRefOf({ params }: Request): string {
  const { kind, namespace, name } = params;
  return stringifyEntityRef({ kind, namespace, name });
}
