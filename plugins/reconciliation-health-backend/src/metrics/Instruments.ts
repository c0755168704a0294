import type { MetricsService } from '@backstage/backend-plugin-api/alpha';

type Narrowed<Create extends keyof MetricsService, Used extends string> = (
  ...args: Parameters<MetricsService[Create]>
) => Pick<
  ReturnType<MetricsService[Create]>,
  Used & keyof ReturnType<MetricsService[Create]>
>;

/** What `Meters` uses of Backstage's metrics service. */
export interface Instruments {
  createCounter: Narrowed<'createCounter', 'add'>;
  createHistogram: Narrowed<'createHistogram', 'record'>;
  createObservableGauge: Narrowed<'createObservableGauge', 'addCallback'>;
}

export const noInstruments: Instruments = {
  createCounter: () => ({ add() {} }),
  createHistogram: () => ({ record() {} }),
  createObservableGauge: () => ({ addCallback() {} }),
};
