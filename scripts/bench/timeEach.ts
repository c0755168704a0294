/** Milliseconds for each call, made one after the other. */
export async function timeEach<T>(
  inputs: readonly T[],
  call: (input: T) => Promise<unknown>,
): Promise<number[]> {
  const durations: number[] = [];
  for (const input of inputs) {
    const start = performance.now();
    await call(input);
    durations.push(performance.now() - start);
  }
  return durations;
}
