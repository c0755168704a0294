import { PlanChangedError } from 'backstage-plugin-reconciliation-health-common';
import type { ErrorRequestHandler } from 'express';
import { TargetBusyError } from './store/OperationStore';

/** Backstage's error body, with what the caller needs to go on. */
export const answerConflict: ErrorRequestHandler = (error, req, res, next) => {
  const answer = (more: object) =>
    res.status(409).json({
      error: { name: 'ConflictError', message: error.message },
      request: { method: req.method, url: req.url },
      response: { statusCode: 409 },
      ...more,
    });
  if (error instanceof PlanChangedError) answer({ plan: error.plan });
  else if (error instanceof TargetBusyError)
    answer({ operationId: error.operationId });
  else next(error);
};
