/** The line to a notebook's kernel. Its other end is mslib/notebook/bridge.py. */

import { ISessionContext } from '@jupyterlab/apputils';
import { Kernel, KernelMessage } from '@jupyterlab/services';

const TARGET = 'mslib';

interface Reply {
  answer?: unknown;
  error?: string;
}

export class KernelLine {
  private comm?: Promise<Kernel.IComm | null>;
  private loading?: Promise<boolean>;

  constructor(private readonly session: ISessionContext) {
    this.onNewKernel(() => (this.comm = this.loading = undefined));
  }

  get kernel(): Kernel.IKernelConnection | null {
    const kernel = this.session.session?.kernel;
    return kernel && kernel.status !== 'dead' ? kernel : null;
  }

  /** Call `forget` whenever all that the kernel knew is gone. */
  onNewKernel(forget: () => unknown): void {
    this.session.kernelChanged.connect(forget);
    this.session.statusChanged.connect((_, status) => {
      if (['restarting', 'autorestarting', 'dead'].includes(status)) {
        forget();
      }
    });
  }

  /** Run code out of sight, after whatever is queued. Says whether it ran to its end. */
  async runQuietly(code: string): Promise<boolean> {
    const request = { code, silent: true, stop_on_error: false, allow_stdin: false };
    const reply = await this.kernel?.requestExecute(request).done.catch(() => undefined);
    return reply?.content.status === 'ok';
  }

  /** Queue the import that installs the magics, once for each kernel. */
  loadMagics(): Promise<boolean> {
    return (this.loading ??= this.runQuietly("__import__('mslib')"));
  }

  async ask<T>(topic: string, data: unknown): Promise<T> {
    await this.session.ready;
    let comm = await (this.comm ??= this.open());
    if (!comm || comm.isDisposed) {
      await this.loadMagics();
      comm = await (this.comm = this.open());
    }
    if (!comm) {
      throw new Error('There is no kernel with mslib. Run the cell, then try again.');
    }
    let reply: Reply = { error: 'The kernel did not answer. Run the cell, then try again.' };
    const future = comm.send({ topic, data: data as null });
    future.onIOPub = (message) => {
      if (KernelMessage.isCommMsgMsg(message)) {
        reply = message.content.data;
      }
    };
    await future.done;
    if (reply.error !== undefined) {
      throw new Error(reply.error);
    }
    return reply.answer as T;
  }

  /** Null if the kernel closes it at once, as one that has not imported mslib does. */
  private async open(): Promise<Kernel.IComm | null> {
    const comm = this.kernel?.createComm(TARGET);
    await comm?.open().done.catch(() => undefined);
    return comm && !comm.isDisposed ? comm : null;
  }
}

interface Question {
  topic: string;
  data: unknown;
  reply?: Promise<unknown>;
}

/** Let the outputs inside `node` ask the kernel, by an `mslib-ask` event. */
export function carryQuestions(node: HTMLElement, line: KernelLine): void {
  node.addEventListener('mslib-ask', (event) => {
    const question = (event as CustomEvent<Question>).detail;
    if (line.kernel) {
      question.reply = line.ask(question.topic, question.data);
    }
  });
}
