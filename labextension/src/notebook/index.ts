/** All that the extension does for one open notebook. */

import { Cell, CodeCell } from '@jupyterlab/cells';
import { CodeMirrorEditor } from '@jupyterlab/codemirror';
import { NotebookPanel } from '@jupyterlab/notebook';

import { headerOf, usesMagics, usesMslib } from '../cells';
import { markFindings } from '../editor/underlines';
import { Saver } from '../saving';
import { Underline } from '../server';
import { HelpButtons } from './buttons';
import { KernelLine, carryQuestions } from './kernel';
import { Reveal } from './reveal';
import { codeCells, offerWaking, showStills } from './waking';

/** Cells that are scheduled closer together than this were run by one command. */
const TOGETHER_MS = 30;

export function sourcesOf(panel: NotebookPanel): string[] {
  return codeCells(panel).map((cell) => cell.model.sharedModel.getSource());
}

export function isCourseNotebook(panel: NotebookPanel): boolean {
  return sourcesOf(panel).some(usesMslib);
}

export class Workbook {
  private readonly line: KernelLine;
  private readonly decorated = new WeakSet<Element>();
  private readonly ran = new WeakSet<Cell>();
  private reveal?: Reveal;
  private lastScheduled = -Infinity;

  constructor(
    private readonly panel: NotebookPanel,
    private readonly saver: Saver,
  ) {
    this.line = new KernelLine(panel.sessionContext);
    carryQuestions(panel.node, this.line);
    const watcher = new MutationObserver((changes) => {
      if (changes.some(({ target }) => !(target as Element).closest('.ms, .cm-editor'))) {
        this.decorate();
      }
    });
    watcher.observe(panel.content.node, { childList: true, subtree: true });
    panel.disposed.connect(() => watcher.disconnect());
    void panel.context.ready.then(() => {
      this.saveEdits();
      return showStills(panel, this.line);
    });
  }

  /** Called just before a cell is sent to the kernel. */
  scheduled(cell: CodeCell): void {
    if (usesMagics(cell.model.sharedModel.getSource())) {
      void this.line.loadMagics();
    }
    this.ran.add(cell);
    this.saver.now();
    this.reveal?.cancel();
    const isAlone = performance.now() - this.lastScheduled > TOGETHER_MS;
    this.reveal = isAlone ? new Reveal(cell) : undefined;
    // Counted from when this command lets go, however long it takes over each of its cells.
    this.lastScheduled = Infinity;
    setTimeout(() => (this.lastScheduled = performance.now()));
  }

  executed(cell: CodeCell): void {
    this.saver.soon();
    const html = cell.model.outputs
      .toJSON()
      .map((output) => (output.data as Record<string, string> | undefined)?.['text/html'] ?? '')
      .join('');
    const isOurs = headerOf(cell.model.sharedModel.getSource().split('\n')) !== null;
    if (isOurs && cell.editor instanceof CodeMirrorEditor) {
      markFindings(cell.editor.editor, marksIn(html));
    }
    if (this.reveal?.cell === cell && (isOurs || html.includes('ms-stepper'))) {
      this.reveal.hold(this.panel.content.outerNode);
    }
  }

  /** Outputs alone are not worth a save: two windows on one notebook would fight over it. */
  private saveEdits(): void {
    let saved = this.text();
    this.panel.context.model.contentChanged.connect(() => {
      const text = this.text();
      if (text !== saved) {
        saved = text;
        this.saver.soon();
      }
    });
  }

  private text(): string {
    const { cells } = this.panel.context.model;
    return [...cells].map((cell) => cell.sharedModel.getSource()).join('\0');
  }

  private decorate(): void {
    const { panel, line } = this;
    for (const picture of panel.content.node.querySelectorAll('.jp-OutputArea-output > .ms')) {
      const cell =
        !this.decorated.has(picture) && codeCells(panel).find(({ node }) => node.contains(picture));
      if (!cell) {
        continue;
      }
      this.decorated.add(picture);
      offerWaking(picture, cell, panel, line, this.ran.has(cell));
      const slot = picture.querySelector('.ms-buttons');
      if (slot) {
        new HelpButtons(slot, cell, line);
        picture.querySelectorAll('.ms-offer').forEach((offer) => offer.parentElement?.remove());
      }
    }
  }
}

/** What mslib/views/marks.py put in an output. */
function marksIn(html: string): Underline[] {
  const page = html.includes('data-ms-marks') && new DOMParser().parseFromString(html, 'text/html');
  const carriers = page ? [...page.querySelectorAll<HTMLElement>('[data-ms-marks]')] : [];
  return carriers.flatMap(({ dataset }) => JSON.parse(dataset.msMarks ?? '[]') as Underline[]);
}
