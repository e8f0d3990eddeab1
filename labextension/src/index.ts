/** The plugins: editing, running and saving, and the course panel. */

import {
  ILabShell,
  ILayoutRestorer,
  JupyterFrontEnd,
  JupyterFrontEndPlugin,
} from '@jupyterlab/application';
import { CodeCell, ICellModel } from '@jupyterlab/cells';
import { CodeEditor } from '@jupyterlab/codeeditor';
import {
  EditorExtensionRegistry,
  IEditorExtensionRegistry,
  IEditorLanguageRegistry,
} from '@jupyterlab/codemirror';
import { PathExt } from '@jupyterlab/coreutils';
import { IDocumentManager } from '@jupyterlab/docmanager';
import { DocumentRegistry } from '@jupyterlab/docregistry';
import { IEditorTracker } from '@jupyterlab/fileeditor';
import { INotebookTracker, Notebook, NotebookActions, NotebookPanel } from '@jupyterlab/notebook';
import { IStateDB } from '@jupyterlab/statedb';
import { ToolbarButton } from '@jupyterlab/ui-components';
import { Debouncer } from '@lumino/polling';

import { ASSEMBLY_FILE, headerOf } from './cells';
import { CoursePanel, mineIcon } from './course';
import { hideOtherLineNumber, workbench } from './editor';
import { listenFirst } from './keys';
import { Workbook, isCourseNotebook } from './notebook';
import { goToWanted, wantExercise } from './notebook/going';
import { Saver } from './saving';
import { Server } from './server';

const SEEN = 'mslib-workbench:seen';

const editing: JupyterFrontEndPlugin<void> = {
  id: 'mslib-workbench:editing',
  description: 'Arm64 colours, columns, completion, reference entries and underlines.',
  autoStart: true,
  requires: [IEditorExtensionRegistry, IEditorLanguageRegistry, INotebookTracker],
  optional: [IEditorTracker],
  activate(
    app: JupyterFrontEnd,
    extensions: IEditorExtensionRegistry,
    languages: IEditorLanguageRegistry,
    notebooks: INotebookTracker,
    files: IEditorTracker | null,
  ) {
    const server = new Server(app.serviceManager.serverSettings);
    const surroundings = (model: CodeEditor.IModel) => {
      const cellsOf = (panel?: NotebookPanel): ICellModel[] => [...(panel?.model?.cells ?? [])];
      const notebook = () => notebooks.find((panel) => cellsOf(panel).some((c) => c === model));
      const owner = () => notebook() ?? files?.find(({ content }) => content.model === model);
      return {
        server,
        path: () => owner()?.context.localPath ?? '',
        neighbours: () =>
          cellsOf(notebook())
            .filter((cell) => cell !== model && cell.type === 'code')
            .map((cell) => cell.sharedModel.getSource())
            .filter((source) => headerOf(source.split('\n'))),
      };
    };
    listenFirst(app.commands);
    hideOtherLineNumber();
    extensions.addExtension({
      name: 'mslib-workbench',
      factory: ({ model }) =>
        EditorExtensionRegistry.createImmutableExtension(
          workbench(model, surroundings(model), languages),
        ),
    });
  },
};

const running: JupyterFrontEndPlugin<void> = {
  id: 'mslib-workbench:running',
  description: 'Saving, buttons on verdicts, waking stills, and the line to the kernel.',
  autoStart: true,
  requires: [INotebookTracker, IDocumentManager],
  optional: [IEditorTracker],
  activate(
    app: JupyterFrontEnd,
    notebooks: INotebookTracker,
    documents: IDocumentManager,
    files: IEditorTracker | null,
  ) {
    // Two views of one document share its context.
    const savers = new WeakMap<DocumentRegistry.Context, Saver>();
    const saverOf = (context: DocumentRegistry.Context, isOurs: () => boolean) => {
      const isWanted = () => documents.autosave && isOurs();
      const saver =
        savers.get(context) ?? new Saver(context, app.serviceManager.contents, isWanted);
      savers.set(context, saver);
      return saver;
    };
    const workbooks = new WeakMap<Notebook, Workbook>();
    notebooks.widgetAdded.connect((_, panel) => {
      const isOurs = () => !panel.isDisposed && isCourseNotebook(panel);
      workbooks.set(panel.content, new Workbook(panel, saverOf(panel.context, isOurs)));
    });
    NotebookActions.executionScheduled.connect((_, { notebook, cell }) => {
      if (cell instanceof CodeCell) {
        workbooks.get(notebook)?.scheduled(cell);
      }
    });
    NotebookActions.executed.connect((_, { notebook, cell }) => {
      if (cell instanceof CodeCell) {
        workbooks.get(notebook)?.executed(cell);
      }
    });
    files?.widgetAdded.connect((_, { context, content }) => {
      const saver = saverOf(context, () => content.model.mimeType === ASSEMBLY_FILE);
      void context.ready.then(() => context.model.contentChanged.connect(() => saver.soon()));
      // The learner may be on the way to a cell that checks this file.
      content.node.addEventListener('focusout', () => saver.hurry());
    });
  },
};

const course: JupyterFrontEndPlugin<void> = {
  id: 'mslib-workbench:course',
  description: 'The side panel with the lessons and what is passed.',
  autoStart: true,
  requires: [INotebookTracker],
  optional: [ILayoutRestorer, ILabShell, IStateDB],
  activate(
    app: JupyterFrontEnd,
    notebooks: INotebookTracker,
    restorer: ILayoutRestorer | null,
    lab: ILabShell | null,
    state: IStateDB | null,
  ) {
    const open = (path: string, exercise?: string) => {
      wantExercise(path, exercise);
      const here = notebooks.currentWidget;
      // Notebook 7 would open a second browser tab on the same file.
      if (here?.context.path === path && here.isVisible) {
        return void goToWanted(here);
      }
      void app.commands.execute('docmanager:open', { path }).then((opened) => {
        return opened instanceof NotebookPanel ? goToWanted(opened) : undefined;
      });
    };
    const server = new Server(app.serviceManager.serverSettings);
    const panel = new CoursePanel(server, app.serviceManager.contents, open);
    app.shell.add(panel, 'left', { rank: 50 });
    restorer?.add(panel, panel.id);
    const warn = (error: unknown) => console.warn('mslib: no course panel', error);
    const refresh = new Debouncer(() => void (panel.isVisible && panel.refresh().catch(warn)), 200);
    const show = () => (panel.isVisible ? void refresh.invoke() : app.shell.activateById(panel.id));
    NotebookActions.executed.connect(() => void refresh.invoke());
    window.addEventListener('focus', () => void refresh.invoke());

    // It opens by itself for news, and once in each JupyterLab workspace.
    const follow = async (notebook: NotebookPanel | null) => {
      await Promise.all([app.restored, notebook?.context.ready]);
      if (!notebook || notebook.isDisposed || !isCourseNotebook(notebook)) {
        return;
      }
      const found = await panel.refresh(PathExt.dirname(notebook.context.localPath));
      const isNew = lab && found.hasLessons && !(await state?.fetch(SEEN));
      if (isNew || found.hasNews) {
        show();
        await state?.save(SEEN, true);
      }
    };
    notebooks.currentChanged.connect((_, notebook) => void follow(notebook).catch(warn));
    notebooks.widgetAdded.connect((_, notebook) => {
      void notebook.context.ready.then(async () => {
        if (isCourseNotebook(notebook)) {
          const options = { icon: mineIcon, label: 'Course', tooltip: 'Show the course' };
          const item = new ToolbarButton({ ...options, onClick: show });
          notebook.toolbar.insertAfter('cellType', 'mslib-course', item);
        }
        await app.restored;
        await goToWanted(notebook);
      });
    });
  },
};

export default [editing, running, course];
