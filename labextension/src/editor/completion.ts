/** Words offered as the learner types. None is chosen until they choose it, so Tab stays a gap. */

import {
  Completion,
  CompletionContext,
  CompletionResult,
  acceptCompletion,
  autocompletion,
  closeCompletion,
  currentCompletions,
  moveCompletionSelection,
  selectedCompletion,
  startCompletion,
} from '@codemirror/autocomplete';
import { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { PathExt } from '@jupyterlab/coreutils';

import { editorKeys } from '../keys';
import { Words } from '../server';
import { splitLead } from './columns';
import { namesIn } from './names';
import { Place, headerLines } from './place';

const EXERCISE = /^\s*%%exercise\s+([\w-]*)$/;
const IN_COMMENT_OR_QUOTES = /\/\/|\/\*|^\s*#|^[^"]*(?:"[^"]*"[^"]*)*"[^"]*$|'\\?$/;
const TAKES_A_LABEL = /^(?:b|bl|b\.\w+)\s/i;

function listed(words: Map<string, string>): Completion[] {
  return [...words].map(([label, detail]) => ({ label, detail }));
}

function candidates(statement: string, text: string, place: Place, words: Words): Completion[] {
  const names = namesIn(text, place);
  const own = (...kinds: string[]) =>
    names
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ name, kind, value }) => ({ label: name, detail: value || kind }));
  if (!/\s/.test(statement)) {
    return [...own('macro'), ...listed(words.mnemonics)];
  }
  if (TAKES_A_LABEL.test(statement)) {
    return [...own('label'), ...(/^bl\s/i.test(statement) ? listed(words.library) : [])];
  }
  return [
    ...own('alias', 'constant', 'label'),
    ...listed(words.registers),
    ...(/^f?c\S+\s.*,/i.test(statement) ? listed(words.conditions) : []),
  ];
}

async function complete(context: CompletionContext, place: Place) {
  const { state, pos, explicit } = context;
  const line = state.doc.lineAt(pos);
  const typed = state.sliceDoc(line.from, pos);
  let word: string | undefined;
  let options: Completion[];
  if (line.number <= headerLines(place)) {
    word = EXERCISE.exec(typed)?.[1];
    if (word === undefined) {
      return null;
    }
    options = (await place.server.course(PathExt.dirname(place.path()))).names.map((label) => ({
      label,
    }));
  } else {
    word = /[\w.$]*$/.exec(typed)?.[0] ?? '';
    if (IN_COMMENT_OR_QUOTES.test(typed) || !(word || explicit)) {
      return null;
    }
    const words = await place.server.words();
    options = candidates(splitLead(typed)[1], state.doc.toString(), place, words);
  }
  return matching(options, word, context);
}

function matching(
  options: Completion[],
  word: string,
  { pos, explicit }: CompletionContext,
): CompletionResult | null {
  const start = word.toLowerCase();
  const found = options.filter(({ label }) => label.toLowerCase().startsWith(start));
  // After a whole word, the arrow keys are for moving the cursor.
  if (!explicit && found.some(({ label }) => label.length === word.length)) {
    return null;
  }
  return { from: pos - word.length, options: found, filter: false };
}

/** Take the chosen word. If there is none, the list goes and the key does its usual work. */
function acceptIfChosen(view: EditorView): boolean {
  if (selectedCompletion(view.state) && acceptCompletion(view)) {
    return true;
  }
  closeCompletion(view);
  return false;
}

/** No gap is wanted in an exercise's name, so there Tab completes. */
function completeExercise(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  if (!EXERCISE.test(view.state.sliceDoc(view.state.doc.lineAt(head).from, head))) {
    return false;
  }
  if (!selectedCompletion(view.state)) {
    moveCompletionSelection(true)(view);
  }
  return acceptCompletion(view) || startCompletion(view);
}

function dismiss(view: EditorView): boolean {
  return currentCompletions(view.state).length > 0 && closeCompletion(view);
}

/** For an editor that stops being ours: CodeMirror's pending timers need the list's state. */
export const noCompletion = autocompletion({ override: [], defaultKeymap: false });

export function completion(place: Place): Extension {
  return [
    editorKeys({
      Tab: (view) => completeExercise(view) || acceptIfChosen(view),
      Enter: acceptIfChosen,
      ArrowDown: moveCompletionSelection(true),
      ArrowUp: (view) => !!selectedCompletion(view.state) && moveCompletionSelection(false)(view),
      Escape: dismiss,
      'Ctrl-Space': startCompletion,
    }),
    autocompletion({
      override: [(context) => complete(context, place).catch(() => null)],
      selectOnOpen: false,
      defaultKeymap: false,
      interactionDelay: 0,
      icons: false,
      tooltipClass: () => 'mslib-words',
    }),
  ];
}
