/** Making elements. Text given here stays text. */

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function button(label: string, action: () => unknown, className = 'mslib-button') {
  const made = element('button', className, label);
  made.type = 'button';
  made.addEventListener('click', action);
  return made;
}

/** A message in which `backticks` mark code. */
export function prose(text: string): HTMLElement {
  const parts = text.split(/`([^`\n]+)`/);
  const nodes = parts.map((part, index) => (index % 2 ? element('code', '', part) : part));
  return element('div', 'mslib-prose', ...nodes);
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
