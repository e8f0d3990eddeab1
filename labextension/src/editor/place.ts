/** What an editor's features know of the cell or file that they are in. */

import { Header } from '../cells';
import { Server } from '../server';

export interface Place {
  server: Server;
  /** Null in a file. */
  header: Header | null;
  /** Of the notebook or the file, on the server. */
  path(): string;
  /** The text of the notebook's other cells that are ours. */
  neighbours(): string[];
}

export function headerLines(place: Place): number {
  return place.header?.lines ?? 0;
}
