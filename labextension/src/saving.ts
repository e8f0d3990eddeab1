/** Saving a document soon after each change. */

import { DocumentRegistry } from '@jupyterlab/docregistry';
import { Contents } from '@jupyterlab/services';

const PAUSE_MS = 1000;
const LONGEST_WAIT_MS = 3000;

export class Saver {
  private timer?: number;
  private deadline = Infinity;
  /** After a save that was refused or cancelled, another would only bring its dialog back. */
  private isRefused = false;

  constructor(
    private readonly context: DocumentRegistry.Context,
    private readonly contents: Contents.IManager,
    private readonly isWanted: () => boolean,
  ) {
    // A save that starts during another finds the file changed, and asks whether to overwrite it.
    const save = context.save.bind(context);
    let latest = Promise.resolve();
    context.save = () => (latest = latest.then(save, save));
    context.saveState.connect((_, state) => {
      this.isRefused &&= state !== 'completed';
    });
  }

  /** Save after a pause, or within a few seconds if none comes. */
  soon(pause = PAUSE_MS): void {
    this.deadline = Math.min(this.deadline, Date.now() + LONGEST_WAIT_MS);
    clearTimeout(this.timer);
    const delay = Math.min(pause, this.deadline - Date.now());
    this.timer = window.setTimeout(() => void this.save(), delay);
  }

  /** Save without waiting for a pause. Cells that are run together share one save. */
  now(): void {
    this.deadline = Math.min(this.deadline, Date.now() + PAUSE_MS / 10);
    this.soon();
  }

  /** If a save is waiting for its pause, make it at once. */
  hurry(): void {
    if (this.deadline < Infinity) {
      this.soon(0);
    }
  }

  private async save(): Promise<void> {
    const { context } = this;
    this.deadline = Infinity;
    // Not `model.dirty`: in JupyterLab 4.4 a save clears it over edits made during that save.
    if (
      context.isDisposed ||
      !context.contentsModel?.writable ||
      this.isRefused ||
      !this.isWanted()
    ) {
      return;
    }
    if (!(await this.isServerThere())) {
      return this.soon(LONGEST_WAIT_MS);
    }
    await context.save().catch(() => (this.isRefused = true));
  }

  private isServerThere(): Promise<boolean> {
    return this.contents.get(this.context.path, { content: false }).then(
      () => true,
      () => false,
    );
  }
}
