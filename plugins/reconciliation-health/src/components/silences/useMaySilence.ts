import { useFindingHistory } from '../../health/useFindingHistory';

/** Where that is not known it is offered, and the backend decides. */
export function useMaySilence(): boolean {
  return useFindingHistory().answer?.maySilence ?? true;
}
