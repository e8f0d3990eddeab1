// The stepper. Position n means that n of the steps held here have run.
// Every notebook output carries a copy of this script, so it leaves what it can to Python.
const COLOURS = ['blue', 'orange', 'green', 'purple', 'sky', 'yellow'];
const FORMATS = ['auto', 'hex', 'signed', 'unsigned', 'char', 'binary', 'bytes'];
const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);
const hex = (text) => parseInt(text, 16);
const plus = (n) => n > 0 ? '+' + n : n || '';
const safe = (text) => text.replace(/[&<]/g, (c) => `&#${c.charCodeAt()};`);
const glyph = (n) => n == 10 ? '\\n' : n > 31 && n < 127 ? safe(String.fromCharCode(+`${n}`)) : '';
const add = (parent, tag, className, html = '') =>
  parent.appendChild(Object.assign(document.createElement(tag), { className, innerHTML: html }));

// Touch a node only if it has changed.
const patch = (node, className, html, label) => {
  if (node.className != className) node.className = className;
  if (node.html !== html) node.innerHTML = node.html = html;
  if (label && node.title != label) node.title = node.ariaLabel = label;
};

// Scroll a box, never the page, to show one of its rows.
const reveal = (box, node) => {
  const top = node.getBoundingClientRect().top - box.getBoundingClientRect().top;
  if (top < 0 || top > box.clientHeight - 40) box.scrollTop += top - box.clientHeight / 3;
};

// Make a group one stop for Tab, with the arrow keys moving inside it.
const rove = (nodes, width) => nodes.forEach((node, i) => {
  node.tabIndex = i ? -1 : 0;
  node.onkeydown = (event) => {
    const move = { ArrowUp: -width, ArrowDown: width, ...width > 1 && { ArrowLeft: -1, ArrowRight: 1 } }[event.key];
    if (event.key == 'Enter' || event.key == ' ') node.click();
    else if (!move) return;
    nodes[i + move]?.focus();
    event.preventDefault();
    event.stopPropagation();
  };
});

// The reverse of packing.py, then of Recording._record.
const unpack = ({ pool, records, opening }) => {
  let depth = opening.filter((event) => event[0] == 'call').length;
  return records.split(' ').filter(Boolean).map((record) => {
    const items = [];
    let high = 0;
    for (const c of record) {
      const digit = c.charCodeAt() - 35 - (c > '<') - (c > '\\');
      if (digit < 62) { items.push(pool[high * 62 + digit]); high = 0; }
      else high = high * 28 + digit - 62;
    }
    const take = () => items.shift();
    const [line, mnemonic, expanded, words, writes, accesses] = take();
    const step = {
      line, mnemonic, expanded, depth,
      words: words.reduce((text, word) => `${text}<b>${take()}</b>${word}`),
      writes: writes.map((write) => [...write, take()]),
      accesses: accesses.map((write) => ({ write, address: hex(take()), bytes: take().match(/../g)?.map(hex) || [] })),
      events: items,
    };
    for (const [kind] of items) depth += (kind == 'call') - (kind == 'return');
    return step;
  });
};
const covers = (access, address) => address >= access.address && address < access.address + access.bytes.length;

customElements.define(TAG, class extends HTMLElement {
  connectedCallback() {
    if (this.go) return;
    const [still, findings, , payload] = this.children;
    const data = JSON.parse(payload.textContent);
    const steps = unpack(data), last = steps.length;
    const breaks = new Set(data.breakpoints), faults = new Map();
    const painters = [], toReveal = new Map();
    let at, step, timer, pinned, values, aliases, lanes, origins, latest, memory, slots, frames, output;

    const reset = () => {
      values = { nzcv: data.flags, sp: data.stack?.sp };
      aliases = {}; lanes = {}; origins = {}; memory = {}; slots = {}; frames = [];
      latest = output = '';
      at = 0;
      for (const [name, , alias, value] of data.registers) { values[name] = value; aliases[name] = alias; }
      for (const panel of data.panels) for (const [offset, text] of panel.runs)
        text.match(/../g).forEach((byte, i) => memory[panel.address + offset + i] = hex(byte));
      data.opening.forEach(happen);
    };
    const happen = ([kind, key, ...rest]) => {
      if (kind == 'call') frames.push([key, ...rest]);
      if (kind == 'return') frames.pop();
      if (kind == 'unset') values[key] = rest[0];
      if (kind == 'slot') slots[key] = rest;
      if (kind == 'output') output += key;
      if (kind == 'lanes') origins[latest = key] = rest;
    };
    const go = this.go = (position) => {
      position = Math.max(0, Math.min(last, position));
      if (!(position >= at)) reset();
      for (; at < position; at++) {
        for (const [name, alias, size, value] of steps[at].writes) { values[name] = value; aliases[name] = alias; lanes[name] = size; }
        for (const { address, bytes } of steps[at].accesses) bytes.forEach((byte, i) => memory[address + i] = byte);
        steps[at].events.forEach(happen);
      }
      step = steps[at - 1] || { writes: [], accesses: [] };
      for (const paint of painters) paint();
    };
    const wrote = (name) => step.writes.some((write) => write[0] == name);
    const lit = (address, size = 1) => {
      const access = step.accesses.find((a) => address + size > a.address && address < a.address + a.bytes.length);
      return access ? access.write ? 'written' : 'read' : '';
    };
    const panelOf = (value) => data.panels.find(({ address, size }) => hex(value) >= address - data.near && hex(value) <= address + size + data.near);
    const show = (value, bits, format = FORMATS[choice.selectedIndex]) => {
      if (value[0] == '~') return `<i>${safe(value.slice(1))}</i>`;
      const n = BigInt.asUintN(bits, BigInt('0x' + value)), signed = BigInt.asIntN(bits, n);
      const digits = n.toString(16).padStart(bits / 4, 0), panel = panelOf(value);
      const place = bits > 32 && (data.places[value] || panel && panel.name + plus(hex(value) - panel.address));
      return {
        auto: place ? safe(place) : signed > 2 ** 40 || signed < -(2 ** 40) ? '0x' + digits : signed,
        hex: '0x' + digits,
        signed,
        unsigned: n,
        char: place ? safe(place) : glyph(n) ? `'${glyph(n)}'` : n,
        binary: n.toString(2).padStart(n > 255 ? n >> 32n ? 64 : 32 : 8, 0).match(/.{8}/g).join(' ').replace(/(.{35}) /, '$1<br>'),
        bytes: digits.match(/../g).reverse().join(' '),
        aside: place || !data.hex || n >> 40n && signed > 0 ? '' : (n > 9 ? '0x' + n.toString(16) : '') + (bits < 64 && glyph(n) ? ` '${glyph(n)}'` : ''),
      }[format] + '';
    };

    // The controls.
    const listing = still.querySelector('.ms-code');
    const root = add(this, 'div', 'ms-stepper');
    still.replaceWith(root);
    Object.assign(root, { tabIndex: 0, role: 'group', ariaLabel: 'Stepper. The right and left arrow keys step forward and back.' });
    const bar = add(root, 'div', 'ms-bar');
    const keys = {};
    const pause = () => { timer = clearInterval(timer); play.textContent = 'Play'; says.ariaLive = 'polite'; };
    const jump = (position) => { pause(); go(position); };
    const stops = (position) => breaks.has(steps[position - 1].line) || faults.has(position);
    const until = (done) => jump(range(at + 1, last).find((p) => done(steps[p - 1]) || stops(p)) ?? last);
    const button = (text, title, key, action, className = '') => {
      const node = add(bar, 'button', className, text);
      node.title = `${title} (${key.replace('Arrow', '')})`;
      node.onclick = keys[key] = action;
      return node;
    };
    const backward = [
      button('Start', 'Go to the start', 'Home', () => jump(0)),
      button('◂ Back', 'Undo one instruction', 'ArrowLeft', () => jump(at - 1)),
    ];
    const forward = [button('Step ▸', 'Run one instruction', 'ArrowRight', () => jump(at + 1), 'main')];
    if (steps.some((other) => other.depth != steps[0].depth)) forward.push(
      button('Over', 'Step, but run a whole call at once', 'o', () => until((next) => !(next.depth > step.depth))),
      button('Out', 'Run until this function has returned', 'u', () => until((next) => next.depth < step.depth)));
    forward.push(button('Run', 'Run to the next breakpoint, finding or the end. Click a line number to set a breakpoint', 'r', () => until(() => 0)));
    const play = button('Play', 'Step on a timer', 'p', () => {
      if (timer) return pause();
      if (at == last) go(0);
      play.textContent = 'Pause';
      says.ariaLive = 'off';
      timer = setInterval(() => {
        go(at + 1);
        if (at == last || stops(at) || !this.isConnected) pause();
      }, last > 200 ? 120 : 700);
    });
    const slider = Object.assign(add(bar, 'input', ''), { type: 'range', max: last, ariaLabel: 'Step', oninput: () => jump(+slider.value) });
    const counter = add(bar, 'span', '');
    button('Enlarge', 'Fill the screen, or stop filling it', 'f', () => document.fullscreenElement ? document.exitFullscreen() : this.requestFullscreen());
    keys.End = () => jump(last);
    keys.b = () => rows[step.line]?.cells[0].click();
    this.onkeydown = (event) => {
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey || event.target == choice) return;
      event.preventDefault();
      event.stopPropagation();
      keys[event.key]();
    };
    for (const finding of findings.querySelectorAll('p')) {
      const position = Math.min(finding.dataset.step, data.total) - data.first;
      if (position > 0 && position <= last) {
        faults.set(position, finding.innerHTML);
        add(finding, 'button', '', 'Show me').onclick = () => { jump(position); says.scrollIntoView({ block: 'nearest' }); };
      } else if (position) finding.append(` (Step ${finding.dataset.step}.)`);
    }

    // The sentence, the source and the registers.
    const says = add(root, 'div', '');
    const upper = add(root, 'div', 'upper');
    const source = add(upper, 'div', 'source');
    source.append(listing);
    if (data.panels.length) source.style.maxHeight = Math.max(15, 4 + 1.35 * data.registers.filter(([name]) => name[0] != 'v').length) + 'em';
    const rows = {};
    const gutter = [];
    for (const row of listing.rows) {
      const cell = row.cells[0], line = +cell.textContent;
      rows[line] = row;
      if (!steps.some((other) => other.line == line)) continue;
      gutter.push(Object.assign(cell, { role: 'button', ariaLabel: 'Breakpoint on line ' + line, ariaPressed: breaks.has(line) }));
      cell.onclick = () => { breaks.delete(line) || breaks.add(line); cell.ariaPressed = breaks.has(line); };
    }
    rove(gutter, 1);
    const about = add(root, 'details', '');
    about.hidden = !Object.keys(data.reference).length;
    const side = add(upper, 'div', 'side');
    const heading = add(side, 'header', '', 'Registers');
    const choice = add(heading, 'select', '', FORMATS.map((name) => '<option>' + name).join(''));
    Object.assign(choice, { selectedIndex: data.format, ariaLabel: 'Show values as', onchange: () => { side.style.minWidth = ''; go(at); } });
    const table = add(side, 'table', 'values');
    const lower = add(root, 'div', 'lower');
    const box = (parent, title) => { const node = add(parent, 'section', ''); add(node, 'header', '', title); return node; };
    const scalars = data.registers.filter(([name]) => name[0] != 'v');
    const colour = (name) => COLOURS[data.registers.findIndex((row) => row[0] == name) % 6];
    if (!data.registers.length) heading.remove();
    for (const [name, shown] of scalars) {
      const row = table.insertRow();
      painters.push(() => {
        const value = values[name], bits = shown[0] == 'w' ? 32 : 64;
        const tag = bits > 32 && panelOf(value) ? `<u class=${colour(name)}>${shown}</u>` : shown;
        const aside = choice.selectedIndex || value[0] == '~' ? '' : show(value, bits, 'aside');
        patch(row, wrote(name) ? 'written' : '', `<th>${tag} <small>${aliases[name]}</small><td>${show(value, bits)}<td><small>${aside}</small>`);
      });
    }
    if (data.flags) {
      const flags = add(side, 'div', '');
      painters.push(() => patch(flags, 'flags', 'Flags ' + ['Negative', 'Zero', 'Carry', 'oVerflow'].map((name, i) => {
        const bit = values.nzcv[i];
        return `<span title=${name} class="${wrote('nzcv') ? 'written' : ''} bit${bit}">${'NZCV'[i]} ${bit}</span>`;
      }).join('')));
    }

    // Vector registers, as lanes.
    const vectors = data.registers.filter(([name]) => name[0] == 'v');
    const lanesOf = (name, size) => values[name].padStart(32, 0).match(RegExp(`.{${2 * size}}`, 'g')).reverse();
    const lane = (digits) => [0, 1, 6].includes(choice.selectedIndex) || digits.includes('?') ? digits : show(digits, 4 * digits.length);
    if (vectors.length) {
      const section = box(lower, 'Vector registers <small>lane 0 first. Click one to keep its lanes on the board.</small>');
      const scroll = add(section, 'div', 'scroll'), grid = add(scroll, 'table', 'values lanes');
      section.style.width = '100%';
      for (const [name] of vectors) {
        const row = grid.insertRow();
        row.onclick = () => { pinned = pinned == name ? '' : name; go(at); };
        painters.push(() => {
          const size = lanes[name] || 1;
          const cells = values[name][0] == '~' ? '<td colspan=16><i>unset</i>'
            : lanesOf(name, size).map((digits) => `<td colspan=${size} class=${hex(digits) ? 'on' : 'z'}>${lane(digits)}`).join('');
          const tag = origins[name]?.length && (name == (pinned || latest) || wrote(name)) ? `<u class=${colour(name)}>${name}</u>` : name;
          patch(row, wrote(name) ? 'written' : '', `<th>${tag} <small>${aliases[name]}${pinned == name ? ' (pinned)' : ''}</small>${cells}`);
          if (wrote(name)) toReveal.set(scroll, row);
        });
      }
      rove([...grid.rows], 1);
    }

    // Memory, as boards and as bytes.
    let pointers;
    painters.push(() => {
      pointers = {};
      const point = (address, name) => pointers[address] = (pointers[address] || '') + `<u class=${colour(name)}>${name}</u>`;
      for (const [name, shown] of scalars) if (shown[0] != 'w') point(hex(values[name]), name);
      for (const name in origins) if (name == (pinned || latest) || wrote(name)) point(origins[name][0], name);
    });
    const seek = (address, where) => {
      const writers = range(1, last + 1).filter((p) => steps[p - 1].accesses.some((a) => a.write && covers(a, address)));
      if (writers.length) jump(writers.findLast((p) => p < at) ?? writers.find((p) => p >= at));
      else patch(says, 'says', `No step here writes to <b>${safe(where)}</b>.`);
    };
    const cellsOf = (parent, panel, className, heads, columns, offsetOf, look) => {
      const grid = add(parent, 'table', className, '<tr><th>' + columns.map((c) => '<th>' + c).join(''));
      const cells = [];
      for (const head of heads) {
        const row = add(grid.tBodies[0], 'tr', '', '<th>' + head);
        for (const column of columns) {
          const offset = offsetOf(head, column), address = panel.address + offset, where = panel.name + plus(offset);
          const outside = offset < 0 || offset >= panel.size;
          const stray = outside && steps.some((other) => other.accesses.some((access) => covers(access, address)));
          const cell = row.insertCell();
          if (stray) cell.className = 'stray';
          cells.push(cell);
          cell.onclick = () => seek(address, where);
          painters.push(() => {
            const byte = memory[address], light = lit(address);
            const vector = pinned || latest, [from, size, apart] = origins[vector] || [], number = (address - from) / apart;
            const under = number >= 0 && number < size && number % 1 == 0 && className == 'ms-board' && values[vector][0] != '~';
            const state = byte + light + pointers[address] + (under && vector + number + values[vector]);
            if (light && parent.className == 'scroll') toReveal.set(parent, cell);
            if (state === cell.state) return;
            cell.state = state;
            const [kind, html] = byte === undefined ? ['', ''] : look(byte);
            patch(cell,
              `${outside ? stray ? 'stray' : 'void' : kind} ${light} ${under ? 'lane ' + colour(vector) : ''}${pointers[address] ? ' pointed' : ''}`,
              html + (under ? `<sub>${lanesOf(vector, 1)[number]}</sub>` : '') + (pointers[address] ? `<span>${pointers[address]}</span>` : ''),
              `${where}${outside ? ', outside' : ''}${byte + 1 ? ': ' + byte : ''}${byte > 32 && byte < 127 ? ` '${String.fromCharCode(byte)}'` : ''} ${light}`);
          });
        }
      }
      rove(cells, columns.length);
      return grid;
    };
    for (const panel of data.panels) {
      const { grid, offsets: [from, to] } = panel;
      const titled = (words) => box(lower, `<code>${safe(panel.name)}</code> <small>${words}</small>`);
      if (grid) cellsOf(titled(panel.notes[0]), panel, 'ms-board', range(...grid.rows), range(...grid.columns),
        (row, column) => grid.offset + row * grid.stride + column,
        (byte) => [grid.looks[byte][0], safe(grid.looks[byte][1])]).style.setProperty('--s', grid.side + 'px');
      const width = to - from > 64 ? 16 : 8;
      if (to <= from) continue;
      const section = titled('in hexadecimal bytes' + panel.notes[1]);
      // Boards and the stack come first, so that they share the screen with the source.
      if (grid) section.style.order = 1;
      cellsOf(add(section, 'div', 'scroll'), panel, 'ms-board bytes',
        range(Math.floor(from / width), Math.ceil(to / width)).map((row) => row * width), range(0, width).map((column) => '+' + column),
        (row, column) => row + +column,
        (byte) => ['', (byte + 256).toString(16).slice(1) + (grid ? '' : `<small>${glyph(byte)}</small>`)]);
    }

    // The stack: high addresses at the top, so that it grows down the page.
    if (data.stack) {
      const { low, high } = data.stack, length = Math.min((high - low) / 8 + 1, 14);
      const grid = add(box(data.panels.length || scalars.length > 9 ? lower : side, 'Stack <small>grows downwards</small>'), 'table', 'values stack');
      range(0, length).forEach((i) => {
        const row = grid.insertRow();
        painters.push(() => {
          const sp = hex(values.sp), focus = step.accesses.find((a) => a.address >= low && a.address <= high)?.address;
          const bottom = focus > sp + 8 * length - 32 || focus < sp - 16 ? focus - 16 : sp - 16;
          const address = Math.min(high, Math.max(low, bottom - bottom % 8 || low) + 8 * length - 8) - 8 * i;
          const depth = frames.findLastIndex((frame) => frame[1] > address), free = address + 8 <= sp;
          const owner = free ? 'free' : depth < 0 ? 'caller' : frames[depth][0];
          const opens = !i || (free ? address + 16 > sp : depth >= 0 && frames[depth][1] <= address + 8);
          const [name, value] = slots[address] || ['', '~'];
          row.onclick = () => seek(address, 'that slot');
          patch(row, `${lit(address, 8)} ${free ? 'free' : depth < 0 ? 'grey' : COLOURS[depth % 6]} ${opens ? 'opens' : ''}`,
            `<th>${address == sp ? '<u class=blue>sp</u>' : `<small>sp${plus(address - sp)}</small>`}<td><small>${name}</small><td>${show(value, 64)}<td class=frame>${opens ? safe(owner) : ''}`);
        });
      });
      rove([...grid.rows], 1);
    }
    if (data.output) {
      const screen = add(box(lower, 'Output'), 'pre', '');
      painters.push(() => { patch(screen, 'scroll', safe(output)); screen.scrollTop = screen.scrollHeight; });
    }
    if (data.panels.length) add(root, 'div', 'key', `<span class=read>read</span><span class=written>written</span>
      ${lower.querySelector('.stray') ? '<span class=stray>outside</span>' : ''} Click a cell to go to the step that wrote it.`);

    painters.push(() => {
      const next = at < last ? steps[at].line : data.ending ? 0 : data.next, row = rows[step.line];
      for (const line in rows) patch(rows[line], (line == step.line ? 'ran' : '') + (line == next ? ' next' : ''));
      const words = step.words || (data.first ? 'The steps before this are not held here.' : 'Nothing has run yet.') + (last ? ` Press <b>Step</b> to run line ${next}.` : '');
      const chain = frames.length > 1 ? ` · now inside <code>${safe(frames.at(-1)[0])}</code>, call depth ${frames.length - 1}` : '';
      patch(says, faults.has(at) ? 'says fault' : 'says',
        `<small>${at ? `Line ${step.line} has just run${step.expanded && ` <code>${step.expanded}</code>`}${chain}` : 'Ready'}</small><br>${words} ${at == last ? `<i>${data.ending}</i>` : ''}${faults.has(at) ? '<p>' + faults.get(at) : ''}`);
      const entry = data.reference[step.mnemonic];
      patch(about, '', `<summary>About ${entry ? `<code>${step.mnemonic}</code>` : 'the instruction'}</summary>${entry || 'Step to an instruction to read about it.'}`);
      slider.value = at;
      counter.textContent = slider.ariaValueText = `step ${at + data.first} of ${data.total}`;
      for (const [nodes, off] of [[backward, !at], [forward, at == last]])
        for (const node of nodes) if (node.ariaDisabled != `${off}`) node.ariaDisabled = off;
      if (row || rows[next]) toReveal.set(source, row || rows[next]);
    });
    // Measuring makes the browser lay the page out, so it comes once, after every change.
    painters.push(() => {
      const width = side.offsetWidth;
      toReveal.forEach((node, box) => reveal(box, node));
      toReveal.clear();
      // The source must not jump about as values change width.
      if (width && side.style.minWidth != width + 'px') side.style.minWidth = width + 'px';
    });
    jump(data.start);
    // A notebook attaches an output before it has a size, and nothing can be scrolled until it has.
    new ResizeObserver(() => go(at)).observe(source);
  }
});
