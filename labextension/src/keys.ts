/** Keys that must be seen before the front end's own shortcuts, or that would never reach them. */

import { Extension } from '@codemirror/state';
import { Command, EditorView, keymap, runScopeHandlers } from '@codemirror/view';
import { CommandRegistry } from '@lumino/commands';

const SCOPE = 'mslib';

/** An editor's keys. One whose command returns false goes on to do its usual work. */
export function editorKeys(commands: Record<string, Command>): Extension {
  return keymap.of(Object.entries(commands).map(([key, run]) => ({ key, run, scope: SCOPE })));
}

function handle(event: KeyboardEvent, target: HTMLElement, commands: CommandRegistry): boolean {
  if (target.matches('.mslib-editor .cm-content')) {
    const view = EditorView.findFromDOM(target);
    return !!view && !event.isComposing && runScopeHandlers(view, event, SCOPE);
  }
  const keystroke = CommandRegistry.keystrokeForKeydownEvent(event);
  if (target.matches('.mslib-button') && keystroke === 'Enter') {
    target.click();
    return true;
  }
  // A board or a stepper keeps every key from the notebook.
  if (
    keystroke === CommandRegistry.normalizeKeystroke('Accel S') &&
    target.closest('.jp-OutputArea')
  ) {
    void commands.execute('docmanager:save');
    return true;
  }
  return false;
}

/** Notebook 7 takes Tab and Escape on their way down from the document, so listen above that. */
export function listenFirst(commands: CommandRegistry): void {
  const onKey = (event: KeyboardEvent) => {
    if (event.target instanceof HTMLElement && handle(event, event.target, commands)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  window.addEventListener('keydown', onKey, true);
}
