/** Tab, Enter and `:` keep labels, mnemonics, operands and comments in their columns. */

import { EditorState, Extension, Line, countColumn } from '@codemirror/state';
import { EditorView } from '@codemirror/view';

import { editorKeys } from '../keys';

const INDENT = 4;
const TO_OPERANDS = 8;
const TO_COMMENT = 28;
const NEARBY_LINES = 40;

const LEAD = /^\s*(?:[\w.$]+:\s*)*/;
const INSTRUCTION = /^[A-Za-z][\w.]*(?:\s+(?!\s|\.req\b|=)|$)/;
const BEFORE_COMMENT = /^\s*[^\s/].*?\s(?=\/\/)/;

/** A line's labels with the space round them, and the rest. */
export function splitLead(text: string): [string, string] {
  const lead = LEAD.exec(text)?.[0] ?? '';
  return [lead, text.slice(lead.length)];
}

function beforeMnemonic(text: string): string | undefined {
  const [lead, rest] = splitLead(text);
  return INSTRUCTION.test(rest) ? lead : undefined;
}

/** The column at which `before` ends on the nearest line that has one, looking upwards first. */
function nearby(
  state: EditorState,
  line: Line,
  before: (text: string) => string | undefined,
): number | undefined {
  for (const direction of [-1, 1]) {
    for (let distance = 1; distance <= NEARBY_LINES; distance++) {
      const number = line.number + direction * distance;
      const isThere = number >= 1 && number <= state.doc.lines;
      const found = isThere ? before(state.doc.line(number).text) : undefined;
      if (found !== undefined) {
        return countColumn(found, state.tabSize);
      }
    }
  }
  return undefined;
}

function nextColumn(state: EditorState, line: Line, typed: string): number {
  const column = countColumn(typed, state.tabSize);
  const [lead, rest] = splitLead(typed);
  const mnemonicAt = countColumn(lead, state.tabSize);
  let wanted: number | undefined;
  if (!rest) {
    wanted = nearby(state, line, beforeMnemonic);
  } else if (/^\S+\s*$/.test(rest) && column < mnemonicAt + TO_OPERANDS) {
    wanted = mnemonicAt + TO_OPERANDS;
  } else if (/^\S+$|,$|\s\.req$/i.test(rest)) {
    wanted = column + 1;
  } else if (!rest.includes('//') && !/,\s*$/.test(rest)) {
    wanted =
      nearby(state, line, (text) => BEFORE_COMMENT.exec(text)?.[0]) ?? mnemonicAt + TO_COMMENT;
  }
  return wanted !== undefined && wanted > column ? wanted : column + INDENT - (column % INDENT);
}

/** Type `text` at the cursor, in place of what lies between `from` and `to`. */
function type(view: EditorView, from: number, to: number, text: string): true {
  view.dispatch({
    changes: { from, to, insert: text },
    selection: { anchor: from + text.length },
    scrollIntoView: true,
    userEvent: 'input',
  });
  return true;
}

/** The one cursor's line and offset. A selection is left to JupyterLab's own keys. */
function cursorIn({ state }: EditorView): { line: Line; at: number; typed: string } | null {
  const { main, ranges } = state.selection;
  if (state.readOnly || ranges.length > 1 || !main.empty) {
    return null;
  }
  const line = state.doc.lineAt(main.head);
  return { line, at: main.head, typed: state.sliceDoc(line.from, main.head) };
}

function tab(view: EditorView): boolean {
  const cursor = cursorIn(view);
  if (!cursor) {
    return false;
  }
  const { line, at, typed } = cursor;
  const gap = nextColumn(view.state, line, typed) - countColumn(typed, view.state.tabSize);
  return type(view, at, at, ' '.repeat(gap));
}

function enter(view: EditorView): boolean {
  const cursor = cursorIn(view);
  if (!cursor) {
    return false;
  }
  const { line, at, typed } = cursor;
  const [lead, rest] = splitLead(typed);
  const after = view.state.sliceDoc(at, line.to);
  if (!typed.trim()) {
    // The line moves down whole, and leaves no spaces behind.
    return type(view, line.from, at, `\n${typed}`);
  }
  const column = rest
    ? countColumn(lead, view.state.tabSize)
    : (nearby(view.state, line, beforeMnemonic) ?? INDENT);
  return type(view, at, line.to - after.trimStart().length, `\n${' '.repeat(column)}`);
}

function labelToMargin(view: EditorView, _from: number, _to: number, text: string): boolean {
  const cursor = text === ':' ? cursorIn(view) : null;
  if (!cursor || cursor.at < cursor.line.to || !/^\s+[\w.$]+$/.test(cursor.typed)) {
    return false;
  }
  return type(view, cursor.line.from, cursor.at, `${cursor.typed.trim()}:`);
}

export const columns: Extension = [
  editorKeys({ Tab: tab, Enter: enter }),
  EditorView.inputHandler.of(labelToMargin),
];
