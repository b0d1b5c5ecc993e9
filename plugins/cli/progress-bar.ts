const WIDTH = 24;
const REDRAW_MS = 80;
const LONG_WAIT_MS = 1000;

/** Draws on stderr if that is a terminal. Elsewhere it speaks only of a long wait, once. */
export class ProgressBar {
  private drawnAt = 0;
  private wait = { message: '', since: 0, isTold: false };

  readonly draw = (done: number, total: number, message: string): void => {
    if (!process.stderr.isTTY && total === 0) this.tellOfWait(message);
    if (!process.stderr.isTTY || Date.now() - this.drawnAt < REDRAW_MS) return;
    this.drawnAt = Date.now();
    const filled = total > 0 ? Math.round((WIDTH * Math.min(done, total)) / total) : 0;
    const text = `${'█'.repeat(filled)}${'░'.repeat(WIDTH - filled)} ${message}`;
    process.stderr.write(`\r${text.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  };

  clear(): void {
    if (this.drawnAt > 0) process.stderr.write('\r\x1b[K');
    this.drawnAt = 0;
  }

  private tellOfWait(message: string): void {
    if (message !== this.wait.message) this.wait = { message, since: Date.now(), isTold: false };
    if (this.wait.isTold || Date.now() - this.wait.since < LONG_WAIT_MS) return;
    this.wait.isTold = true;
    process.stderr.write(`spangraph: ${message}\n`);
  }
}
