/** Games and explorers whose kernel has gone: show their still pictures, and wake them. */

import { CodeCell } from '@jupyterlab/cells';
import { NotebookActions, NotebookPanel } from '@jupyterlab/notebook';

import { exerciseOf } from '../cells';
import { button, element } from '../dom';
import { KernelLine } from './kernel';

const WIDGET_VIEW = 'application/vnd.jupyter.widget-view+json';
/** What the still picture of every release says. */
const WAKE_HINT = 'Run this cell to bring it to life.';

export function codeCells(panel: NotebookPanel): CodeCell[] {
  return panel.content.widgets.filter((cell) => cell instanceof CodeCell);
}

/** Without changing whether the notebook counts as edited. */
function redraw(panel: NotebookPanel, change: () => void): void {
  const { model } = panel.context;
  const wasDirty = model.dirty;
  change();
  model.dirty = wasDirty;
}

/**
 * JupyterLab prefers a widget to the still beside it, even a dead one, so take the widget away.
 * Returns, by each widget's id, how to put it back.
 */
function makeStill(panel: NotebookPanel): Map<string, () => void> {
  const restorers = new Map<string, () => void>();
  for (const { model } of codeCells(panel)) {
    model.outputs.toJSON().forEach((output, index) => {
      const { [WIDGET_VIEW]: widget, ...data } = (output.data ?? {}) as Record<string, string>;
      if (!widget || !String(data['text/html']).includes(WAKE_HINT)) {
        return;
      }
      redraw(panel, () => model.outputs.set(index, { ...output, data }));
      const still = model.outputs.get(index);
      restorers.set((widget as unknown as { model_id: string }).model_id, () => {
        if (model.outputs.get(index) === still) {
          redraw(panel, () => model.outputs.set(index, output));
        }
      });
    });
  }
  return restorers;
}

/** Call it once the notebook is loaded. A game that outlived a reload of the page carries on. */
export async function showStills(panel: NotebookPanel, line: KernelLine): Promise<void> {
  const restorers = makeStill(panel);
  await panel.sessionContext.ready;
  line.onNewKernel(() => panel.isDisposed || makeStill(panel));
  if (restorers.size) {
    const reply = await line.kernel?.requestCommInfo({ target_name: 'jupyter.widget' });
    const alive = reply?.content.status === 'ok' ? Object.keys(reply.content.comms) : [];
    alive.forEach((id) => restorers.get(id)?.());
  }
}

/** Run the cell. If it needs names from the cells above, run those first, out of sight. */
async function wake(cell: CodeCell, panel: NotebookPanel, line: KernelLine): Promise<void> {
  const sourceOf = (each: CodeCell) => each.model.sharedModel.getSource();
  await panel.sessionContext.ready;
  if (panel.sessionContext.hasNoKernel) {
    await panel.sessionContext.startKernel();
  }
  await line.loadMagics();
  if (!(await line.runQuietly(sourceOf(cell)))) {
    const cells = codeCells(panel);
    for (const source of cells.slice(0, cells.indexOf(cell)).map(sourceOf)) {
      // These would count as an attempt, or use up a hint.
      if (exerciseOf(source) === null && !/^\s*%hint\b/m.test(source)) {
        await line.runQuietly(source);
      }
    }
  }
  await NotebookActions.runCells(panel.content, [cell], panel.sessionContext);
}

/** Put a button over a picture that is a still, or a `%progress` from an earlier visit. */
export function offerWaking(
  picture: Element,
  cell: CodeCell,
  panel: NotebookPanel,
  line: KernelLine,
  hasRun: boolean,
): void {
  const hint = [...picture.querySelectorAll(':scope > p')].find((paragraph) =>
    paragraph.textContent?.includes(WAKE_HINT),
  );
  const isProgress = /^\s*%progress\b/m.test(cell.model.sharedModel.getSource());
  if (!hint && (hasRun || !isProgress)) {
    return;
  }
  const [label, words] = hint
    ? ['Wake it', 'This is a still picture.']
    : ['Bring it up to date', 'This is how things stood when the cell was last run.'];
  const waker = button(label, () => {
    waker.disabled = true;
    waker.textContent = 'Waking…';
    void wake(cell, panel, line).finally(() => {
      waker.disabled = false;
      waker.textContent = label;
    });
  });
  waker.classList.add('mslib-main');
  waker.title = 'Runs this cell, and the cells above if it needs them';
  hint?.remove();
  picture.classList.add('mslib-still');
  picture.prepend(element('div', 'mslib-bar', waker, words));
}
