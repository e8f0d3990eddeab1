/** Questions for mslib's part of the Jupyter server, which answers whatever the kernel is doing. */

import { PathExt, URLExt } from '@jupyterlab/coreutils';
import { ServerConnection } from '@jupyterlab/services';

/** For each kind of word, a few words about each. */
export type Words = Record<
  'mnemonics' | 'registers' | 'conditions' | 'library',
  Map<string, string>
>;

export interface Underline {
  line: number;
  message: string;
  severity: 'error' | 'warning';
}

export interface Chapter {
  file: string;
  title: string;
  core: boolean;
  exercises: { name: string; title: string; state: 'passed' | 'tried' | 'not tried' }[];
}

export interface Course {
  chapters: Chapter[];
  next: string | null;
  names: string[];
}

export class Server {
  private vocabulary?: Promise<Words>;

  constructor(private readonly settings: ServerConnection.ISettings) {}

  words(): Promise<Words> {
    this.vocabulary ??= this.post<Record<string, object>>('words', {}).then(
      (kinds) =>
        Object.fromEntries(
          Object.entries(kinds).map(([kind, words]) => [kind, new Map(Object.entries(words))]),
        ) as Words,
      (error) => {
        this.vocabulary = undefined;
        throw error;
      },
    );
    return this.vocabulary;
  }

  /** The HTML of a word's reference entry. */
  entry(word: string): Promise<string | null> {
    return this.post('entry', { word });
  }

  /** `cells` are the notebook's other cells, and are left out for a file. */
  underlines(path: string, text: string, cells?: string[]): Promise<Underline[]> {
    const [folder, file] = [PathExt.dirname(path), PathExt.basename(path)];
    return this.post('underlines', { folder, file, text, cells });
  }

  course(folder: string): Promise<Course> {
    return this.post('course', { folder });
  }

  private async post<T>(topic: string, data: object): Promise<T> {
    const url = URLExt.join(this.settings.baseUrl, 'mslib', topic);
    const request = { method: 'POST', body: JSON.stringify(data) };
    const response = await ServerConnection.makeRequest(url, request, this.settings);
    if (!response.ok) {
      throw await ServerConnection.ResponseError.create(response);
    }
    return (await response.json()) as T;
  }
}
