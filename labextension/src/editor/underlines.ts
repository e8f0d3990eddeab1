/** The assembler's complaints as the learner types, and a run's findings on their lines. */

import { Diagnostic, forEachDiagnostic, nextDiagnostic, setDiagnostics } from '@codemirror/lint';
import { EditorState, Extension } from '@codemirror/state';
import { EditorView, ViewPlugin, ViewUpdate } from '@codemirror/view';

import { headerOf } from '../cells';
import { prose } from '../dom';
import { editorKeys } from '../keys';
import { Underline } from '../server';
import { Place, headerLines } from './place';

const PAUSE_MS = 200;

/** A finding stays until its line is edited, so it remembers what it marked. */
interface Mark extends Diagnostic {
  marked?: string;
}

function diagnostic(state: EditorState, above: number, underline: Underline): Diagnostic {
  const line = state.doc.line(Math.max(1, Math.min(above + underline.line, state.doc.lines)));
  const code = line.text.replace(/(\S)\s*\/\/.*/, '$1');
  return {
    from: line.from + line.text.length - line.text.trimStart().length,
    to: line.from + (code.trimEnd().length || line.length),
    severity: underline.severity,
    message: underline.message,
    renderMessage: () => prose(underline.message),
  };
}

function current(state: EditorState): Mark[] {
  const found: Mark[] = [];
  forEachDiagnostic(state, (each, from, to) => found.push({ ...each, from, to }));
  return found;
}

function show(view: EditorView, complaints: Diagnostic[], findings: Mark[]): void {
  const fresh = findings.filter(({ message }) => !complaints.some((c) => c.message === message));
  view.dispatch(setDiagnostics(view.state, [...complaints, ...fresh]));
}

/** Replace the marks of the last run. */
export function markFindings(view: EditorView, findings: Omit<Underline, 'severity'>[]): void {
  const { state } = view;
  const above = headerOf(state.doc.iterLines())?.lines ?? 0;
  const marks = findings.map((finding) => {
    const made = diagnostic(state, above, { ...finding, severity: 'error' });
    return { ...made, marked: state.doc.lineAt(made.from).text, markClass: 'mslib-finding' };
  });
  const complaints = current(state).filter(({ marked }) => marked === undefined);
  show(view, complaints, marks);
}

/** Keeps one question with the server at most, and drops an answer about older text. */
class Underliner {
  private timer?: number;
  private isAsking = false;

  constructor(
    private readonly view: EditorView,
    private readonly place: Place,
  ) {
    // A lesson has dozens of cells, so each waits until it is visited.
    if (view.hasFocus || !place.header) {
      this.wait(PAUSE_MS);
    }
  }

  update(update: ViewUpdate): void {
    if (update.docChanged || (update.focusChanged && update.view.hasFocus)) {
      this.wait(PAUSE_MS);
    }
  }

  destroy(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private wait(delay: number): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.ask(), delay);
  }

  private async ask(): Promise<void> {
    const { view, place } = this;
    if (this.isAsking) {
      return this.wait(PAUSE_MS / 10);
    }
    const { doc } = view.state;
    const cells = place.header ? place.neighbours() : undefined;
    this.isAsking = true;
    const found = await place.server
      .underlines(place.path(), doc.toString(), cells)
      .catch(() => []);
    this.isAsking = false;
    if (view.state.doc === doc && this.timer !== undefined) {
      const complaints = found.map((each) => diagnostic(view.state, headerLines(place), each));
      const untouched = current(view.state).filter((m) => m.marked === doc.lineAt(m.from).text);
      show(view, complaints, untouched);
    }
  }
}

export function underlines(place: Place): Extension {
  return [
    ViewPlugin.define((view) => new Underliner(view, place)),
    editorKeys({ F8: nextDiagnostic }),
  ];
}

export function clearUnderlines(view: EditorView): void {
  if (current(view.state).length) {
    show(view, [], []);
  }
}
