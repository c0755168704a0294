/** A wait that can be cut short. */
export class Pause {
  private finish?: () => void;

  wait(ms: number, signal: AbortSignal): Promise<void> {
    if (signal.aborted || ms <= 0) return Promise.resolve();
    return new Promise(resolve => {
      const timer = setTimeout(() => this.end(), ms);
      const finish = () => {
        clearTimeout(timer);
        signal.removeEventListener('abort', finish);
        this.finish = undefined;
        resolve();
      };
      signal.addEventListener('abort', finish);
      this.finish = finish;
    });
  }

  end(): void {
    this.finish?.();
  }
}
