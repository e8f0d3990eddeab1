/** Telling our cells from others, by the rule of mslib/notebook/cells.py. */

const MAGIC = /^[ \t]*%%(arm64|c|exercise|prove|variables)(?!\S)\s*([\w-]*)/;
const REMARK = /^\s*(#|\/\/|$)/;

/** JupyterLab's type for `.s` files. */
export const ASSEMBLY_FILE = 'text/x-gas';

export interface Header {
  magic: string;
  /** The first word after the magic. */
  name: string;
  /** How many lines stand above the code's line 1. */
  lines: number;
}

export function headerOf(lines: Iterable<string>): Header | null {
  let count = 0;
  for (const line of lines) {
    count++;
    const [, magic, name = ''] = MAGIC.exec(line) ?? [];
    if (magic) {
      return { magic, name, lines: count };
    }
    if (!REMARK.test(line)) {
      break;
    }
  }
  return null;
}

/** The name of the exercise that a cell answers. */
export function exerciseOf(source: string): string | null {
  const header = headerOf(source.split('\n'));
  return header?.magic === 'exercise' ? header.name : null;
}

export function usesMagics(source: string): boolean {
  return /^\s*%%?(arm64|c|exercise|hint|progress|prove|question|ref|solution|variables)(?!\S)/m.test(
    source,
  );
}

export function usesMslib(source: string): boolean {
  return /\bmslib\b/.test(source) || usesMagics(source);
}
