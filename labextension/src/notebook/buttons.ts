/** The buttons under a verdict. */

import { CodeCell } from '@jupyterlab/cells';
import { CodeMirrorEditor } from '@jupyterlab/codemirror';

import { exerciseOf, headerOf } from '../cells';
import { button, element, prose, reasonOf } from '../dom';
import { KernelLine } from './kernel';

/** Cell metadata: the texts that a button replaced. It is saved, so Undo outlasts a restart. */
const EARLIER = 'mslib_earlier';
const MOST_EARLIER = 10;

type Panel = 'hint' | 'solution' | 'run';
type Shown = Map<Panel, string>;

/** Hints stay open while the learner runs the cell again and again. */
const shownIn = new WeakMap<CodeCell, Shown>();

export class HelpButtons {
  private readonly shown: Shown;
  private readonly notice = element('div', 'mslib-notice');
  private readonly panels = element('div', 'mslib-panels');
  private readonly undo = button('Undo', () => this.putBack());

  constructor(
    slot: Element,
    private readonly cell: CodeCell,
    private readonly line: KernelLine,
  ) {
    this.shown = shownIn.get(cell) ?? new Map<Panel, string>();
    shownIn.set(cell, this.shown);
    this.shown.delete('run');
    const offers: [string, string, () => unknown][] = [
      ['run', 'Run it as it is', () => this.open('run')],
      ['hint', 'Hint', () => this.open('hint')],
      ['solution', 'Solution', () => this.confirmSolution()],
      ['starter', 'Starter', () => this.replace('starter')],
      ['last-pass', 'My last pass', () => this.replace('last-pass')],
    ];
    const buttons = offers
      .filter(([name]) => !slot.classList.contains(`ms-no-${name}`))
      .map(([, label, action]) => button(label, action));
    this.notice.role = 'status';
    const bar = element('div', 'mslib-bar', ...buttons, this.undo);
    slot.replaceChildren(bar, this.notice, this.panels);
    this.draw();
  }

  private async ask(name: string): Promise<{ html?: string; source?: string }> {
    const exercise = exerciseOf(this.cell.model.sharedModel.getSource()) ?? '';
    const waiting = setTimeout(() => this.notice.replaceChildren('Waiting for the kernel…'), 400);
    try {
      const answer = await this.line.ask<object>('help', { exercise, button: name });
      this.notice.replaceChildren();
      return answer;
    } catch (error) {
      this.notice.replaceChildren(prose(reasonOf(error)));
      return {};
    } finally {
      clearTimeout(waiting);
    }
  }

  private async open(panel: Panel, name: string = panel): Promise<void> {
    const { html } = await this.ask(name);
    if (html) {
      this.shown.set(panel, html);
    } else if (html === '') {
      this.shown.delete(panel);
    }
    this.draw();
    this.panels.querySelector(`.mslib-${panel}`)?.scrollIntoView({ block: 'nearest' });
  }

  private confirmSolution(): void {
    const notYet = button('Not yet', () => this.notice.replaceChildren());
    const question = 'Show our answer? Your own code stays as it is.';
    const show = button('Show it', () => this.open('solution'));
    this.notice.replaceChildren(element('div', 'mslib-bar', question, show, notYet));
    notYet.focus();
  }

  private draw(): void {
    this.undo.hidden = this.earlier.length === 0;
    const panels = [...this.shown].map(([panel, html]) => {
      const hide = button('Hide', () => {
        this.shown.delete(panel);
        this.draw();
      });
      const takeBack = button('Take the last hint back', () => this.open('hint', 'take-back'));
      const bar = element('div', 'mslib-bar', hide, ...(panel === 'hint' ? [takeBack] : []));
      // Unlike innerHTML, this runs a stepper's script. The HTML is the kernel's own.
      const content = document.createRange().createContextualFragment(html);
      return element('div', `mslib-panel mslib-${panel}`, content, bar);
    });
    this.panels.replaceChildren(...panels);
  }

  private get earlier(): string[] {
    const stored: unknown = this.cell.model.getMetadata(EARLIER);
    return Array.isArray(stored) ? stored.map(String) : [];
  }

  private async replace(name: string): Promise<void> {
    const { source } = await this.ask(name);
    if (source === undefined) {
      return;
    }
    const before = this.cell.model.sharedModel.getSource();
    const lines = before.split('\n');
    const after = [...lines.slice(0, headerOf(lines)?.lines), source.trimEnd()].join('\n');
    if (after === before.trimEnd()) {
      return this.notice.replaceChildren('The cell holds that already.');
    }
    this.write(after, [...this.earlier, before].slice(-MOST_EARLIER));
    this.notice.replaceChildren('The cell has changed. Undo brings back what was there.');
  }

  private putBack(): void {
    const earlier = this.earlier;
    const text = earlier.pop();
    if (text !== undefined) {
      this.write(text, earlier);
      this.notice.replaceChildren();
    }
  }

  /** Through the editor, as one step of its own, so that Ctrl+Z undoes this too. */
  private write(text: string, earlier: string[]): void {
    const { model } = this.cell;
    const history = (model.sharedModel as { undoManager?: { stopCapturing(): void } }).undoManager;
    const view = (this.cell.editor as CodeMirrorEditor).editor;
    history?.stopCapturing();
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
    history?.stopCapturing();
    view.focus();
    if (earlier.length) {
      model.setMetadata(EARLIER, earlier);
    } else {
      model.deleteMetadata(EARLIER);
    }
    this.draw();
  }
}
