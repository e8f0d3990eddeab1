/** Arm64 colours, the same as a listing's. */

import {
  HighlightStyle,
  StreamLanguage,
  StringStream,
  syntaxHighlighting,
} from '@codemirror/language';
import { Extension } from '@codemirror/state';
import { Tag } from '@lezer/highlight';

import { Words } from '../server';

const KINDS = ['magic', 'mnemonic', 'register', 'literal', 'mark', 'remark'];
// Tags of our own, which the theme's colours for other languages leave alone.
const TAGS = Object.fromEntries(KINDS.map((kind) => [kind, Tag.define()]));
const STYLE = HighlightStyle.define(
  Object.entries(TAGS).map(([kind, tag]) => ({ tag, class: `mslib-${kind}` })),
);

interface State {
  inHeader: boolean;
  inComment: boolean;
  expectsMnemonic: boolean;
  aliases: string[];
}

function token(stream: StringStream, state: State, words?: Words): string | null {
  if (stream.sol()) {
    state.expectsMnemonic = true;
  }
  if (stream.eatSpace()) {
    return null;
  }
  if (state.inHeader) {
    state.inHeader = !stream.match('%%');
    stream.skipToEnd();
    return state.inHeader ? 'remark' : 'magic';
  }
  if (state.inComment || stream.match('/*')) {
    state.inComment = !stream.match(/^.*?\*\//);
    if (state.inComment) {
      stream.skipToEnd();
    }
    return 'remark';
  }
  if (stream.match(/^\/\/.*/) || (state.expectsMnemonic && stream.match(/^#.*/))) {
    return 'remark';
  }
  if (state.expectsMnemonic && stream.match(/^[\w.$\\@]+:/)) {
    return 'mark';
  }
  if (stream.match(/^(?:"(?:\\.|[^"\\])*"?|#?'(?:\\\w+|\\.|[^\\])'|#?-?\d[\w.]*)/)) {
    return 'literal';
  }
  if (stream.match(/^[A-Za-z_.\\][\w.$]*/)) {
    return word(stream, state, words);
  }
  if (stream.next() === ';') {
    state.expectsMnemonic = true;
  }
  return null;
}

function word(stream: StringStream, state: State, words?: Words): string | null {
  const text = stream.current().toLowerCase();
  if (!state.expectsMnemonic) {
    const [stem = ''] = text.split('.');
    return words?.registers.has(stem) || state.aliases.includes(stem) ? 'register' : null;
  }
  if (stream.match(/^\s+\.req\b/i, false)) {
    state.aliases.push(text);
    return 'register';
  }
  state.expectsMnemonic = false;
  return text.startsWith('.') ? 'mark' : 'mnemonic';
}

/** Registers are plain until the server has sent its `words`. */
export function arm64(hasHeader: boolean, words?: Words): Extension {
  const language = StreamLanguage.define<State>({
    name: 'arm64',
    startState: () => ({
      inHeader: hasHeader,
      inComment: false,
      expectsMnemonic: true,
      aliases: [],
    }),
    token: (stream, state) => token(stream, state, words),
    tokenTable: TAGS,
    languageData: { commentTokens: { line: '//', block: { open: '/*', close: '*/' } } },
  });
  return [language, syntaxHighlighting(STYLE)];
}
