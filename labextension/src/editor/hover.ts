/** What a word means, shown when the pointer rests on it. */

import { Extension } from '@codemirror/state';
import { EditorView, Tooltip, hoverTooltip } from '@codemirror/view';

import { element, prose } from '../dom';
import { splitLead } from './columns';
import { namesIn } from './names';
import { Place, headerLines } from './place';

async function meaning(word: string, isMnemonic: boolean, text: string, place: Place) {
  const { registers, conditions, library } = await place.server.words();
  const [stem = ''] = word.toLowerCase().split('.');
  const own = namesIn(text, place).find(({ name }) => [word, stem].includes(name));
  if (own) {
    return own.value ? prose(`\`${own.name}\` is \`${own.value}\``) : null;
  }
  if (!isMnemonic && registers.has(stem)) {
    return prose(`\`${stem}\` ${registers.get(stem)}`);
  }
  const hasEntry = isMnemonic || conditions.has(stem) || library.has(word) || word === '.req';
  const html = hasEntry ? await place.server.entry(word) : null;
  return html ? Object.assign(element('div', ''), { innerHTML: html }) : null;
}

async function tooltip(view: EditorView, at: number, place: Place): Promise<Tooltip | null> {
  const line = view.state.doc.lineAt(at);
  const before = view.state.sliceDoc(line.from, at).replace(/[\w.$]*$/, '');
  const word = /^[\w.$]*/.exec(line.text.slice(before.length))?.[0];
  if (!word || line.number <= headerLines(place) || before.includes('//')) {
    return null;
  }
  const content = await meaning(word, !splitLead(before)[1], view.state.doc.toString(), place);
  const pos = line.from + before.length;
  return (
    content && {
      pos,
      end: pos + word.length,
      create: () => ({ dom: element('div', 'mslib-hover', content) }),
    }
  );
}

export function hover(place: Place): Extension {
  return hoverTooltip((view, at) => tooltip(view, at, place).catch(() => null), {
    hideOnChange: true,
  });
}
