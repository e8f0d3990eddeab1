/** Keeping a cell's code and its result in view, where JupyterLab would scroll on to the next. */

import { CodeCell } from '@jupyterlab/cells';

const MARGIN = 8;
/** Pixels: the first lines of a result, and the least of the code that is worth seeing. */
const FIRST_LINES = 200;
const SOME_CODE = 100;
/** JupyterLab scrolls again as outputs change size, so the place is held for a while. */
const HOLD_MS = 700;
const TAKING_OVER = ['wheel', 'keydown', 'pointerdown', 'touchstart'];

/** Where the window's top should be, in the coordinates of the page as it is now. */
function wantedTop(cell: CodeCell, window: DOMRect): number {
  const whole = cell.node.getBoundingClientRect();
  const result = cell.outputArea.node.getBoundingClientRect();
  const topToShow = (bottom: number) => bottom + MARGIN - window.height;
  if (whole.height + 2 * MARGIN <= window.height) {
    return Math.min(Math.max(window.top, topToShow(whole.bottom)), whole.top - MARGIN);
  }
  let top = Math.max(
    whole.top - MARGIN,
    topToShow(Math.min(result.bottom, result.top + FIRST_LINES)),
  );
  for (const bar of cell.node.querySelectorAll('.ms-buttons > .mslib-bar, .ms-stepper .ms-bar')) {
    const needed = topToShow(bar.getBoundingClientRect().bottom);
    top = needed <= result.top - SOME_CODE ? Math.max(top, needed) : top;
  }
  return top;
}

/** Follows one run of one cell, and gives up as soon as the learner does anything else. */
export class Reveal {
  private readonly listening = new AbortController();

  constructor(readonly cell: CodeCell) {
    const options = { capture: true, passive: true, signal: this.listening.signal };
    TAKING_OVER.forEach((type) => document.addEventListener(type, () => this.cancel(), options));
  }

  cancel(): void {
    this.listening.abort();
  }

  /** Call it when the cell has run, or has been gone to. */
  hold(scroller: HTMLElement): void {
    const until = performance.now() + HOLD_MS;
    const adjust = () => {
      if (this.listening.signal.aborted || this.cell.isDisposed || performance.now() > until) {
        return this.cancel();
      }
      if (this.cell.node.offsetParent) {
        const window = scroller.getBoundingClientRect();
        scroller.scrollTop += Math.round(wantedTop(this.cell, window) - window.top);
      }
      requestAnimationFrame(adjust);
    };
    adjust();
  }
}
