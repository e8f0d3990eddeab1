/** Makes an editor speak Arm64 or C for as long as its first line, or its file's type, says so. */

import { Compartment, Extension, Prec } from '@codemirror/state';
import { EditorView, ViewPlugin, lineNumbers, tooltips } from '@codemirror/view';
import { CodeEditor } from '@jupyterlab/codeeditor';
import { IEditorLanguageRegistry } from '@jupyterlab/codemirror';

import { ASSEMBLY_FILE, Header, headerOf } from '../cells';
import { columns } from './columns';
import { completion, noCompletion } from './completion';
import { hover } from './hover';
import { arm64 } from './language';
import { Place, headerLines } from './place';
import { clearUnderlines, underlines } from './underlines';

/** Null for an editor that is not ours. A file has no header. */
type Mode = { header: Header | null } | null;

function modeOf(view: EditorView, model: CodeEditor.IModel): Mode {
  if (!('type' in model)) {
    return model.mimeType === ASSEMBLY_FILE ? { header: null } : null;
  }
  const header = model.type === 'code' ? headerOf(view.state.doc.iterLines()) : null;
  return header && { header };
}

function numbers(place: Place): Extension {
  const above = headerLines(place);
  return [
    lineNumbers({ formatNumber: (line) => (line > above ? String(line - above) : '') }),
    EditorView.editorAttributes.of({ class: 'mslib-editor' }),
  ];
}

function assembly(place: Place): Extension {
  // A cell would clip its tooltips.
  const unclipped = tooltips({ parent: document.body });
  return [completion(place), columns, hover(place), underlines(place), unclipped];
}

export function workbench(
  model: CodeEditor.IModel,
  surroundings: Omit<Place, 'header'>,
  languages: IEditorLanguageRegistry,
): Extension {
  const [features, colours] = [new Compartment(), new Compartment()];
  const follower = ViewPlugin.define((view) => {
    let shown = '';

    const follow = () => {
      const mode = modeOf(view, model);
      const key = mode ? `${mode.header?.magic} ${mode.header?.lines}` : '';
      if (key === shown) {
        return;
      }
      shown = key;
      clearUnderlines(view);
      if (!mode) {
        return view.dispatch({
          effects: [features.reconfigure(noCompletion), colours.reconfigure([])],
        });
      }
      const place = { ...surroundings, ...mode };
      const isC = mode.header?.magic === 'c';
      view.dispatch({
        effects: [
          features.reconfigure([numbers(place), isC ? noCompletion : assembly(place)]),
          colours.reconfigure(isC ? [] : arm64(!!mode.header)),
        ],
      });
      const loading = isC
        ? languages.getLanguage('text/x-csrc').then((found) => found?.support ?? [])
        : place.server.words().then((words) => arm64(!!mode.header, words));
      loading
        .then((loaded) => key === shown && view.dispatch({ effects: colours.reconfigure(loaded) }))
        .catch((error) => console.warn('mslib: no colours', error));
    };

    // An editor cannot be changed while it is being updated.
    const soon = () => queueMicrotask(follow);
    soon();
    model.mimeTypeChanged.connect(soon);
    return {
      update: (update) => update.docChanged && soon(),
      destroy: () => model.mimeTypeChanged.disconnect(soon),
    };
  });
  return [follower, Prec.highest([features.of([]), colours.of([])])];
}

/** The status bar counts the magic's line too, so it would contradict the margin and messages. */
export function hideOtherLineNumber(): void {
  const follow = ({ target }: Event) => {
    const isOurs = !!(target as Element).closest?.('.jp-Cell')?.querySelector('.mslib-editor');
    document.getElementById('jp-main-statusbar')?.classList.toggle('mslib-numbered', isOurs);
  };
  document.addEventListener('focusin', follow);
  document.addEventListener('keyup', follow);
}
