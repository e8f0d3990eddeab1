// The board of the game widget. It knows no rules: it sends each move to the kernel through a
// hidden text widget, and patches its cells from the state that comes back in another.
const NAMES = { H: 'hidden', F: 'flag', '*': 'mine', '✗': 'wrong flag', 0: 'empty' };
customElements.define(TAG, class extends HTMLElement {
  connectedCallback() {
    if (this.screen) return;
    this.screen = this.firstElementChild;
    this.voice = document.createElement('div');
    this.voice.className = 'spoken';
    this.voice.role = 'status';
    this.screen.after(this.voice);
    this.insertAdjacentHTML('afterbegin', '<div class=counters><span></span><span role=timer></span></div>');
    [this.left, this.timer] = this.firstElementChild.children;
    this.classList.add('ms-game');
    this.cursor = [0, 0];
    this.waiting = [];
    this.sent = 0;
    this.onmousedown = (event) => this.press(event);
    this.onmouseup = (event) => this.release(event);
    this.onmousemove = (event) => this.held && this.depress(event);
    this.onmouseleave = () => this.lift();
    this.addEventListener('focusin', ({ target }) => target.place && this.point(...target.place));
    this.onkeydown = (event) => this.key(event);
    this.oncontextmenu = (event) => {
      if (!event.target.closest('table')) return;
      event.preventDefault();
      event.stopPropagation();
      // A long touch asks for the menu with no right button.
      if (event.pointerType == 'touch' && this.at(event)) this.send('flag', ...this.at(event));
    };
    this.attach(100);
  }
  // The widgets of one box arrive in any order.
  attach(tries) {
    const box = this.closest('.ms-game-box');
    this.outbox = box?.querySelector('.ms-game-moves input');
    this.inbox = box?.querySelector('.ms-game-state .widget-html-content');
    if (!this.outbox || !this.inbox) return tries && setTimeout(() => this.attach(tries - 1), 50);
    new MutationObserver(() => this.draw()).observe(this.inbox, { childList: true });
    this.draw();
  }
  draw() {
    if (!this.inbox.textContent) return;
    const { html, rows, said, done, left, seconds, ticking } = JSON.parse(this.inbox.textContent);
    this.sent = Math.max(this.sent, done);
    this.waiting = this.waiting.filter(([number]) => number > done);
    const shape = `${rows.length} ${rows[0].length}`;
    if (shape != this.shape) this.build(html, shape);
    // Most cells look alike, so each look is parsed once.
    const parsed = {};
    html.match(/<td[^<]*/g).forEach((look, index) => {
      const row = Math.floor(index / rows[0].length), col = index % rows[0].length;
      const cell = this.cells[row][col], symbol = rows[row][col];
      if (cell.look == look) return;
      const next = parsed[look] ??= Object.assign(document.createElement('tr'), { innerHTML: look }).firstChild;
      cell.look = look;
      cell.className = next.className;
      cell.textContent = next.textContent;
      if (next.style.length || cell.style.length) cell.style.cssText = next.style.cssText;
      const chance = next.matches('.C, .F.L') ? `, ${next.textContent}% chance of a mine` : '';
      cell.ariaLabel = `row ${row}, column ${col}: ${NAMES[symbol] ?? symbol}${chance}`;
    });
    this.rows = rows;
    this.voice.textContent = said;
    this.dataset.busy = this.waiting.length > 0;
    if (!this.waiting.length && !this.held) this.lift();
    this.left.innerHTML = `⚑ <b>${left}</b> ${left == 1 ? 'mine' : 'mines'} left`;
    this.tick(performance.now() - 1000 * seconds, ticking);
    // In a narrow window the reason for a hint is under the board.
    if (html != this.html && html.includes('ring')) setTimeout(() =>
      this.closest('.ms-game-box').querySelector('.ms-game-notes').scrollIntoView({ block: 'nearest' }), 100);
    this.html = html;
  }
  tick(began, ticking) {
    const elapsed = performance.now() - began;
    this.timer.innerHTML = `<b>${Math.floor(elapsed / 1000)}</b> s`;
    clearTimeout(this.alarm);
    if (ticking) this.alarm = setTimeout(() => this.tick(began, this.isConnected), 1000 - elapsed % 1000);
  }
  build(html, shape) {
    this.shape = shape;
    this.screen.innerHTML = html;
    const table = this.screen.firstElementChild;
    table.role = 'grid';
    table.ariaLabel = 'Minesweeper. Arrows move, Enter opens or chords, F flags, H gives a hint.';
    table.querySelectorAll('th').forEach((heading) => heading.ariaHidden = true);
    this.cells = [...table.rows].slice(1).map((line) => [...line.querySelectorAll('td')]);
    this.cells.forEach((line, row) => line.forEach((cell, col) => {
      cell.place = [row, col];
      cell.tabIndex = row || col ? -1 : 0;
    }));
    this.cursor = [0, 0];
  }
  // The cell under the pointer, or the nearest if it is in a gap.
  at({ target, clientX, clientY }) {
    if (target.place || !this.cells) return target.place;
    const find = (cells, at, from, to) => cells.findIndex((cell) => {
      const box = cell.getBoundingClientRect();
      return at >= box[from] - 2 && at < box[to] + 1;
    });
    const row = find(this.cells.map((line) => line[0]), clientY, 'top', 'bottom');
    const col = find(this.cells[0], clientX, 'left', 'right');
    if (row >= 0 && col >= 0) return [row, col];
  }
  point(row, col) {
    const cell = this.cells[row]?.[col];
    if (!cell) return;
    this.cells[this.cursor[0]][this.cursor[1]].tabIndex = -1;
    this.cursor = [row, col];
    cell.tabIndex = 0;
    cell.focus();
  }
  // Nothing happens until a button comes up, since a second one may join the first.
  press(event) {
    const place = this.at(event);
    if (!place) return;
    event.preventDefault();
    this.point(...place);
    // Control and click is a Mac's right click.
    const right = event.button == 2 || event.ctrlKey;
    this.held = event.buttons > 2 ? 'chord' : right ? 'flag' : 'open';
    addEventListener('mouseup', () => this.held = null, { once: true });
    this.depress(event);
  }
  depress(event) {
    this.lift();
    const [row, col] = this.at(event) ?? [];
    if (row === undefined || this.held == 'flag') return;
    const covered = 'HF'.includes(this.rows[row][col]), reach = covered ? [0] : [-1, 0, 1];
    if (covered && this.held == 'chord') return;
    for (const r of reach) for (const c of reach)
      if (this.rows[row + r]?.[col + c] == 'H') this.cells[row + r][col + c].classList.add('pressed');
  }
  release(event) {
    const place = this.at(event);
    if (this.held && place) this.send(this.held, ...this.held == 'flag' ? this.cursor : place);
    else if (this.held) this.lift();
    this.held = null;
  }
  lift() {
    this.querySelectorAll('.pressed').forEach((cell) => cell.classList.remove('pressed'));
  }
  key(event) {
    if (!event.target.place || event.ctrlKey || event.metaKey || event.altKey) return;
    const [row, col] = this.cursor, key = event.key.toLowerCase();
    const place = {
      arrowup: [row - 1, col], arrowdown: [row + 1, col],
      arrowleft: [row, col - 1], arrowright: [row, col + 1],
      home: [row, 0], end: [row, this.cells[0].length - 1],
      pageup: [0, col], pagedown: [this.cells.length - 1, col],
    }[key];
    const move = { enter: 'open', ' ': 'open', f: 'flag', c: 'chord', h: 'hint' }[key];
    if (!place && !move) return;
    event.preventDefault();
    event.stopPropagation();
    if (place) this.point(...place);
    // Shift+Enter is the habit of running a cell, and no move.
    else if (!event.repeat && !(event.shiftKey && move == 'open')) this.send(move, row, col);
  }
  // A busy kernel hears only a widget's latest value, so each one repeats the unanswered moves.
  send(move, row, col) {
    this.waiting.push([++this.sent, move, row, col]);
    this.dataset.busy = true;
    this.outbox.value = JSON.stringify(this.waiting);
    this.outbox.dispatchEvent(new Event('input', { bubbles: true }));
  }
});
