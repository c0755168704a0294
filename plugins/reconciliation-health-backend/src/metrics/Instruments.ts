type Labels = Record<string, string>;

interface Options {
  description: string;
  unit?: string;
  advice?: { explicitBucketBoundaries: number[] };
}

interface Observer {
  observe(value: number, labels: Labels): void;
}

/** What `Meters` uses of the metrics service, which older Backstages do not have. */
export interface Instruments {
  createCounter(
    name: string,
    options: Options,
  ): { add(value: number, labels: Labels): void };
  createHistogram(
    name: string,
    options: Options,
  ): { record(value: number, labels: Labels): void };
  createObservableGauge(
    name: string,
    options: Options,
  ): { addCallback(callback: (result: Observer) => Promise<void>): void };
}

export const noInstruments: Instruments = {
  createCounter: () => ({ add() {} }),
  createHistogram: () => ({ record() {} }),
  createObservableGauge: () => ({ addCallback() {} }),
};
