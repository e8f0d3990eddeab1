/** Opening a notebook at an exercise. Notebook 7 opens it in a new tab, so the wish is stored. */

import { NotebookPanel } from '@jupyterlab/notebook';

import { exerciseOf } from '../cells';
import { Reveal } from './reveal';
import { codeCells } from './waking';

const KEY = 'mslib-wanted:';

export function wantExercise(path: string, exercise = ''): void {
  localStorage.setItem(KEY + path, exercise);
}

export async function goToWanted(panel: NotebookPanel): Promise<void> {
  await Promise.all([panel.context.ready, panel.revealed]);
  const key = KEY + panel.context.path;
  const wanted = localStorage.getItem(key);
  localStorage.removeItem(key);
  const cell = codeCells(panel).find(
    ({ model }) => wanted && exerciseOf(model.sharedModel.getSource()) === wanted,
  );
  if (cell) {
    panel.content.activeCellIndex = panel.content.widgets.indexOf(cell);
    panel.content.mode = 'command';
    panel.content.activate();
    await panel.content.scrollToCell(cell, 'center');
    new Reveal(cell).hold(panel.content.outerNode);
  }
}
