/** The side panel: the lessons, what is passed, news of corrections, and Continue. */

import { PathExt } from '@jupyterlab/coreutils';
import { Contents } from '@jupyterlab/services';
import { LabIcon } from '@jupyterlab/ui-components';
import { Widget } from '@lumino/widgets';

import { button, element } from './dom';
import { Chapter, Course, Server } from './server';

const NEWS_FILE = 'mslib-news.json';
const SIGNS = { passed: '✓', tried: '✗', 'not tried': '·' };

export const mineIcon = new LabIcon({
  name: 'mslib:mine',
  svgstr:
    '<svg xmlns="http://www.w3.org/2000/svg" width="16" viewBox="0 0 24 24">' +
    '<g class="jp-icon3" fill="#616161"><circle cx="12" cy="12" r="7"/>' +
    '<path d="M11 1h2v22h-2zM1 11h22v2H1z"/>' +
    '<path d="M11 2h2v20h-2zM2 11h20v2H2z" transform="rotate(45 12 12)"/></g></svg>',
});

interface News {
  text: string;
  files?: string[];
}

export class CoursePanel extends Widget {
  private folder = '';
  private drawn = '';
  private latest = 0;

  constructor(
    private readonly server: Server,
    private readonly contents: Contents.IManager,
    private readonly open: (path: string, exercise?: string) => void,
  ) {
    super();
    this.id = 'mslib-course';
    this.title.icon = mineIcon;
    this.title.caption = 'Course';
    this.addClass('mslib-course');
  }

  /** Show the course in `folder`. If it has none, stay with the one that is shown. */
  async refresh(folder = this.folder): Promise<{ hasLessons: boolean; hasNews: boolean }> {
    const turn = ++this.latest;
    let course = await this.server.course(folder);
    if (!course.chapters.length && folder !== this.folder) {
      course = await this.server.course((folder = this.folder));
    }
    const news = course.chapters.length ? await this.readNews(folder) : [];
    const state = JSON.stringify([folder, course, news]);
    if (turn === this.latest && state !== this.drawn) {
      [this.folder, this.drawn] = [folder, state];
      this.draw(course, news);
    }
    return {
      hasLessons: course.chapters.some(({ core }) => core),
      hasNews: news.length > 0,
    };
  }

  protected onAfterShow(): void {
    this.refresh().catch(() => undefined);
  }

  private async readNews(folder: string): Promise<News[]> {
    try {
      const listing = (await this.contents.get(folder, { content: true }))
        .content as Contents.IModel[];
      if (!listing.some(({ name }) => name === NEWS_FILE)) {
        return [];
      }
      const file = await this.contents.get(PathExt.join(folder, NEWS_FILE), {
        type: 'file',
        format: 'text',
        content: true,
      });
      const { news } = JSON.parse(file.content as string) as { news: News[] };
      return news.map(({ text, files }) => ({ text: String(text), files: files?.map(String) }));
    } catch {
      return [];
    }
  }

  private draw({ chapters, next }: Course, news: News[]): void {
    if (!chapters.length) {
      return this.node.replaceChildren(element('p', '', 'Open a lesson to see the course here.'));
    }
    const unfolded = [...this.node.querySelectorAll<HTMLElement>('details[open]')];
    const files = unfolded.map(({ dataset }) => dataset.file);
    const coming = chapters.find(({ exercises }) => exercises.some(({ name }) => name === next));
    const legend = '★ marks the core path: the shortest way to a whole game of your own.';
    this.node.replaceChildren(
      ...(news.length ? [this.newsBox(news)] : []),
      this.summary(chapters, coming, next),
      ...chapters.map((each) => this.chapter(each, each === coming || files.includes(each.file))),
      element('p', 'mslib-dim', chapters.some(({ core }) => core) ? legend : ''),
    );
  }

  private link(label: string, file: string, exercise?: string): HTMLElement {
    return button(label, () => this.open(PathExt.join(this.folder, file), exercise), 'mslib-link');
  }

  private newsBox(news: News[]): HTMLElement {
    const items = news.flatMap(({ text, files = [] }) => [
      element('p', '', text),
      ...files.map((file) => this.link(file, file)),
    ]);
    const dismiss = button('Got it', async () => {
      await this.contents.delete(PathExt.join(this.folder, NEWS_FILE));
      await this.refresh();
    });
    return element('div', 'mslib-news', element('h3', '', 'What changed'), ...items, dismiss);
  }

  private summary(chapters: Chapter[], coming: Chapter | undefined, next: string | null) {
    const all = new Map(chapters.flatMap(({ exercises }) => exercises.map((e) => [e.name, e])));
    const passed = [...all.values()].filter(({ state }) => state === 'passed').length;
    const bar = Object.assign(element('progress', ''), { max: all.size, value: passed });
    const box = element('div', 'mslib-summary', `${passed} of ${all.size} exercises passed`, bar);
    if (coming && next) {
      const go = () => this.open(PathExt.join(this.folder, coming.file), next);
      box.append(
        button('Continue', go, 'mslib-button mslib-main'),
        element('span', 'mslib-dim', `Next: ${all.get(next)?.title}`),
      );
      // Its first exercise comes after teaching that the learner may not have read.
      if (coming.exercises.every(({ state }) => state === 'not tried')) {
        box.append(this.link('Or read its lesson from the top', coming.file));
      }
      const onCore = chapters
        .slice(chapters.indexOf(coming))
        .find(({ core, exercises }) => core && exercises.some(({ state }) => state !== 'passed'));
      if (onCore && onCore !== coming) {
        box.append(this.link(`Or keep to the core path: ${onCore.title}`, onCore.file));
      }
    }
    return box;
  }

  private chapter({ file, title, core, exercises }: Chapter, isOpen: boolean): HTMLElement {
    const name = this.link(title, file);
    const star = element('span', 'mslib-star', core ? '★' : '');
    star.title = core ? 'On the core path' : '';
    if (!exercises.length) {
      return element('div', 'mslib-chapter', star, name);
    }
    const passed = exercises.filter(({ state }) => state === 'passed').length;
    const count = passed === exercises.length ? '✓' : `${passed}/${exercises.length}`;
    const rows = exercises.map((exercise) => {
      const sign = element('span', `mslib-sign mslib-${exercise.state}`, SIGNS[exercise.state]);
      const row = element('li', '', sign, this.link(exercise.title, file, exercise.name));
      row.title = `${exercise.name}: ${exercise.state}`;
      return row;
    });
    const heading = element('summary', 'mslib-chapter', star, name, element('span', '', count));
    const details = element('details', '', heading, element('ul', '', ...rows));
    details.open = isOpen;
    details.dataset.file = file;
    return details;
  }
}
