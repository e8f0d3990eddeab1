/** The names that a source defines, read loosely, since it is being typed. */

import { headerOf } from '../cells';
import { Place } from './place';

const DEFINITIONS = {
  label: /^[ \t]*([A-Za-z_.$][\w.$]*):/gm,
  alias: /^[ \t]*([\w$]+)[ \t]+\.req[ \t]+([\w?]+)/gim,
  constant: /^[ \t]*\.(?:equ|set)[ \t]+([\w.$]+)[ \t]*,[ \t]*([^/\n]*)/gim,
  macro: /^[ \t]*\.macro[ \t]+([\w.$]+)/gim,
};

export interface Name {
  name: string;
  kind: string;
  /** The register or the number that it stands for. */
  value: string;
}

/** Those of the text, and of the cells that it includes. */
export function namesIn(text: string, place: Place): Name[] {
  const pieces = place.neighbours().filter((cell) => {
    const name = headerOf(cell.split('\n'))?.name;
    return name && text.includes(`.include "${name}"`);
  });
  const whole = [text, ...pieces].join('\n');
  return Object.entries(DEFINITIONS).flatMap(([kind, pattern]) =>
    [...whole.matchAll(pattern)].map(([, name = '', value = '']) => ({
      name,
      kind,
      value: value.trim(),
    })),
  );
}
