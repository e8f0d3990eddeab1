// The stepper. Position n means that n steps of the run have been made.
// Every notebook output carries a copy of the parts that it needs, so it leaves what it can to Python.
const COLOURS = ['blue', 'orange', 'green', 'purple', 'sky', 'yellow'];
const FORMATS = ['auto', 'hex', 'signed', 'unsigned', 'char', 'binary', 'bytes', 'float'];
const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);
const hex = (text) => parseInt(text, 16);
const plus = (n) => n > 0 ? '+' + n : n || '';
const safe = (text) => text.replace(/[&<]/g, (c) => `&#${c.charCodeAt()};`);
const glyph = (n) => n == 10 ? '\\n' : n > 31 && n < 127 ? safe(String.fromCharCode(+`${n}`)) : '';
const add = (parent, tag, className, html = '') =>
  parent.appendChild(Object.assign(document.createElement(tag), { className, innerHTML: html }));

// The shortest text that reads back as this single or double, laid out as Python does.
const float = (n, bits) => {
  const single = bits < 64, x = new (single ? Float32Array : Float64Array)(BigUint64Array.of(n).buffer)[0];
  if (!isFinite(x)) return x > 0 ? 'inf' : x < 0 ? '-inf' : 'nan';
  const y = single ? range(1, 10).map((digits) => +x.toPrecision(digits)).find((y) => Math.fround(y) == x) : x, size = Math.abs(y);
  return y && (size < 1e-4 || size >= 1e16) ? y.toExponential().replace(/\b\d$/, '0$&') : (Object.is(x, -0) ? '-' : '') + y + (y % 1 ? '' : '.0');
};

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
const unpack = ({ pool, records, depth }) =>
  records.split(' ').filter(Boolean).map((record) => {
    const items = [];
    let high = 0;
    for (const c of record) {
      const digit = c.charCodeAt() - 35 - (c > '<') - (c > '\\');
      if (digit < 62) { items.push(pool[high * 62 + digit]); high = 0; }
      else high = high * 28 + digit - 62;
    }
    const take = () => items.shift();
    const [line, mnemonic, expanded, inside, words, writes, accesses] = take();
    const step = {
      line, mnemonic, expanded, inside,
      words: words.reduce((text, word) => `${text}<b>${take()}</b>${word}`),
      writes: writes.map((write) => [...write, take()]),
      accesses: accesses.map((write) => ({ write, address: hex(take()), bytes: take().match(/../g)?.map(hex) || [] })),
      events: items,
    };
    for (const [kind] of items) depth += (kind == 'call') - (kind == 'return');
    return { ...step, depth };
  });
const covers = (access, address) => address >= access.address && address < access.address + access.bytes.length;

customElements.define(TAG, class extends HTMLElement {
  connectedCallback() {
    if (this.go) return;
    const [still, findings, , payload] = this.children;
    const stored = JSON.parse(payload.textContent), { total } = stored;
    const breaks = new Set(stored.breakpoints), faults = new Map(), toReveal = new Map();
    // The window: `data` holds the `steps` that lead to the positions from `low` to `high`.
    let data, steps, low, high, painters, goal, notice;
    let at, step, timer, pinned, values, aliases, lanes, origins, latest, memory, slots, frames, output, pointers;

    const reset = () => {
      values = { nzcv: data.flags, sp: data.stack?.sp };
      aliases = {}; lanes = {}; origins = {}; memory = {}; slots = {}; frames = Array(data.outer);
      latest = output = '';
      at = data.first;
      for (const [name, , ...rest] of data.registers) [aliases[name], lanes[name], values[name]] = rest;
      for (const [address, text] of data.memory) text.match(/../g).forEach((byte, i) => memory[address + i] = hex(byte));
      data.opening.forEach(happen);
    };
    const happen = ([kind, key, ...rest]) => {
      if (kind == 'call') frames.push([key, ...rest]);
      if (kind == 'return') frames.pop();
      if (kind == 'unset') values[key] = rest[0];
      if (kind == 'slot') slots[key] = rest;
      if (kind == 'filled') for (const slot in slots) if (slot >= key && slot < rest[0]) delete slots[slot];
      if (kind == 'console') output += `<span class=stream${key}>${safe(rest[0])}</span>`;
      if (kind == 'lanes') origins[latest = key] = rest;
    };
    const stepTo = (position) => steps[position - 1 - data.first];
    const draw = () => painters.forEach((paint) => paint());
    const go = this.go = (position, note) => {
      goal = position = Math.max(0, Math.min(total, position));
      // only for windows
      if (position < low || position > high) return ask({ position }, position);
      // end of windows
      if (!(position >= at)) reset();
      while (at < position) {
        step = stepTo(++at);
        for (const [name, ...rest] of step.writes) [aliases[name], lanes[name], values[name]] = rest;
        // A byte that was never written is NaN, and reading it does not change that.
        for (const { address, bytes, write } of step.accesses)
          bytes.forEach((byte, i) => write || !Number.isNaN(memory[address + i]) ? memory[address + i] = byte : 0);
        step.events.forEach(happen);
      }
      step = stepTo(at) || { writes: [], accesses: [] };
      notice = note;
      draw();
    };
    // only for windows
    // One question is out at a time. Meanwhile the reader may set another goal.
    const ask = async (question, otherwise) => {
      if (root.ariaBusy) return;
      const asked = goal, detail = { topic: 'stepper', data: { run: stored.run, ...question } };
      root.ariaBusy = true;
      this.dispatchEvent(new CustomEvent('mslib-ask', { bubbles: true, detail }));
      const answer = await detail.reply?.catch(() => 0) || { error: 'The others need the kernel that ran this cell, and mslib’s JupyterLab extension.' };
      const wanted = goal == asked ? answer.start ?? otherwise : goal;
      root.ariaBusy = null;
      if (!answer.error) load(answer);
      else if (data != stored && (wanted < low || wanted > high) && wanted >= stored.first && wanted <= stored.last) load(stored);
      // With no kernel the slider spans only what it can reach.
      [slider.min, slider.max] = answer.error ? [low, high] : [0, total];
      go(Math.max(low, Math.min(high, wanted)), answer.error ? `Only steps ${data.first + 1} to ${high} are held here. ${answer.error}` : answer.notice);
      if (answer.error) pause();
      else if (wanted != at) go(wanted);
    };
    // end of windows
    const wrote = (name) => step.writes.some((write) => write[0] == name);
    const lit = (address, size = 1) => {
      const access = step.accesses.findLast((a) => address + size > a.address && address < a.address + a.bytes.length);
      return access ? access.write ? 'written' : 'read' : '';
    };
    const panelOf = (value) => data.panels.find(({ address, size }) => hex(value) >= address - data.near && hex(value) <= address + size + data.near);
    const show = (value, bits, format = FORMATS[choice.selectedIndex]) => {
      if (value[0] == '~') return `<i>${safe(value.slice(1))}</i>`;
      const n = BigInt.asUintN(bits, BigInt('0x' + value)), signed = BigInt.asIntN(bits, n);
      const digits = n.toString(16).padStart(bits / 4, 0), panel = panelOf(value);
      const place = bits > 32 && (data.places[n.toString(16)] || panel && panel.name + plus(hex(value) - panel.address));
      return {
        auto: place ? safe(place) : signed > 2 ** 40 || signed < -(2 ** 40) ? '0x' + digits : signed,
        hex: '0x' + digits,
        signed,
        unsigned: n,
        char: place ? safe(place) : glyph(n) ? `'${glyph(n)}'` : n,
        binary: n.toString(2).padStart(n > 255 ? n >> 32n ? 64 : 32 : 8, 0).match(/.{8}/g).join(' ').replace(/(.{35}) /, '$1<br>'),
        bytes: digits.match(/../g).reverse().join(' '),
        float: bits < 32 ? n : place ? safe(place) : float(n, bits),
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
    const breaksAt = ({ line, inside }) => inside && [line, ...inside].some((each) => breaks.has(each));
    // Run until calls are at most `depth` deep. Over takes no notice of a breakpoint on its own call.
    const until = (depth, over) => {
      const found = range(at + 1, high + 1).find((p) => stepTo(p).depth <= depth || faults.has(p) || !(over && p == at + 1) && breaksAt(stepTo(p)));
      pause();
      // only for windows
      if (!found && high < total) return ask({ at, depth, over, breaks: [...breaks], faults: [...faults.keys()] }, high);
      // end of windows
      go(found ?? high);
    };
    const button = (text, title, key, action, className = '') => {
      const node = add(bar, 'button', className, text);
      node.title = `${title} (${key.replace('Arrow', '')})`;
      node.onclick = keys[key] = action;
      return node;
    };
    const backward = [
      button('Start', 'Go to the start', 'Home', () => jump(0)),
      button('◂ Back', 'Undo one instruction', 'ArrowLeft', () => jump(goal - 1)),
    ];
    const forward = [button('Step ▸', 'Run one instruction', 'ArrowRight', () => jump(goal + 1), 'main')];
    if (stored.calls) forward.push(
      button('Over', 'Step, but run a whole call at once', 'o', () => until(frames.length - 1, 1)),
      button('Out', 'Run until this function has returned', 'u', () => until(frames.length - 2)));
    forward.push(button('Run', 'Run to the next breakpoint, finding or the end. Click a line number to set a breakpoint', 'r', () => until(-1)));
    const play = button('Play', 'Step on a timer', 'p', () => {
      if (timer) return pause();
      if (at == total) go(0);
      play.textContent = 'Pause';
      says.ariaLive = 'off';
      timer = setInterval(async () => {
        if (goal != at) return;
        await go(at + 1);
        if (at == total || faults.has(at) || breaksAt(step) || !this.isConnected) pause();
      }, total > 200 ? 120 : 700);
    });
    const slider = Object.assign(add(bar, 'input', ''), { type: 'range', max: total, ariaLabel: 'Step', oninput: () => jump(+slider.value) });
    const counter = add(bar, 'span', '');
    button('Enlarge', 'Fill the screen, or stop filling it', 'f', () => document.fullscreenElement ? document.exitFullscreen() : this.requestFullscreen());
    keys.End = () => jump(total);
    keys.b = () => rows[step.line]?.cells[0].click();
    this.onkeydown = (event) => {
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey || event.target == choice) return;
      event.preventDefault();
      event.stopPropagation();
      keys[event.key]();
    };
    for (const finding of findings.querySelectorAll('p')) {
      const position = Math.min(finding.dataset.step, total);
      if (!position) continue;
      faults.set(position, finding.innerHTML);
      add(finding, 'button', '', 'Show me').onclick = () => { jump(position); says.scrollIntoView({ block: 'nearest' }); };
    }

    // The sentence and the source. Under the source, `near` has what must share the screen with it.
    const says = add(root, 'div', '');
    const upper = add(root, 'div', 'upper');
    const left = add(upper, 'div', 'left');
    const source = add(left, 'div', 'source');
    const near = add(left, 'div', 'lower');
    source.append(listing);
    const rows = {}, gutter = [];
    const listed = [...listing.rows].filter((row) => row.cells[0].tagName == 'TD');
    const where = (line) => safe(stored.where[line] || 'line ' + line);
    for (const line of stored.listed.flatMap((span) => range(...span))) {
      const cell = (rows[line] = listed.shift()).cells[0];
      if (!stored.reached.includes(line)) continue;
      gutter.push(Object.assign(cell, { role: 'button', ariaLabel: 'Breakpoint on ' + where(line), ariaPressed: breaks.has(line) }));
      cell.onclick = () => { breaks.delete(line) || breaks.add(line); cell.ariaPressed = breaks.has(line); };
    }
    rove(gutter, 1);
    const side = add(upper, 'div', 'side');
    const heading = add(side, 'header', '', stored.registers.length ? 'Registers' : '');
    const choice = add(heading, 'select', '', FORMATS.map((name) => '<option>' + name).join(''));
    Object.assign(choice, { selectedIndex: stored.format, ariaLabel: 'Show values as', onchange: () => { side.style.minWidth = ''; draw(); } });
    const beside = add(side, 'div', '');
    const about = add(root, 'details', '');
    about.hidden = !Object.keys(stored.reference).length;
    const lower = add(root, 'div', 'lower');
    const box = (parent, title, className = '') => { const node = add(parent, 'section', className); add(node, 'header', '', title); return node; };
    const colour = (name) => COLOURS[data.registers.findIndex((row) => row[0] == name) % 6];
    const scalars = stored.registers.filter(([, shown]) => shown[0] != 'v');

    // Go to the step that last wrote a byte, or else next will, or else to one that reads it.
    const seek = (address, name) => {
      const [writers, users] = [1, 0].map((write) => range(data.first + 1, high + 1).filter((p) => stepTo(p).accesses.some((a) => a.write >= write && covers(a, address))));
      const best = (positions) => positions.findLast((p) => p < at) ?? positions[0], found = best(writers) ?? best(users);
      pause();
      // only for windows
      if (!(writers[0] < at || writers[0] && !low)) return ask({ at, address, name }, found ?? at);
      // end of windows
      go(found ?? at, !found && `No step reads or writes ${name}.`);
    };

    // Everything that depends on the window is made afresh for each.
    const load = (next) => {
      if ([near, beside, lower].some((node) => node.contains(document.activeElement))) root.focus({ preventScroll: true });
      near.innerHTML = beside.innerHTML = lower.innerHTML = '';
      steps = unpack(data = next);
      [low, high, at] = [data.first && data.first + 1, data.last];
      painters = [() => {
        pointers = {};
        const point = (address, name) => pointers[address] = (pointers[address] || '') + `<u class=${colour(name)}>${name}</u>`;
        for (const [name, shown] of scalars) if (shown == name) point(hex(values[name]), name);
        for (const name in origins) if (name == (pinned || latest) || wrote(name)) point(origins[name][0], name);
      }];

      const registers = add(beside, 'div', 'scroll registers'), table = add(registers, 'table', 'values');
      for (const [name, given] of scalars) {
        const row = table.insertRow();
        painters.push(() => {
          let shown = given, value = values[name], bits = shown[0] == 'w' ? 32 : 64, format;
          // only for floats
          if (name[0] == 'v') {
            bits = lanes[name] == -4 ? 32 : 64;
            shown = (bits < 64 ? 's' : 'd') + name.slice(1);
            if (!choice.selectedIndex) format = 'float';
          }
          // end of floats
          const tag = shown == name && (panelOf(value) || data.objects.some(([, from, size]) => hex(value) >= from && hex(value) < from + size)) ? `<u class=${colour(name)}>${shown}</u>` : shown;
          const aside = choice.selectedIndex || format || value[0] == '~' ? '' : show(value, bits, 'aside');
          patch(row, wrote(name) ? 'written' : '', `<th>${tag} <small>${aliases[name]}</small><td>${show(value, bits, format)}<td><small>${aside}</small>`);
          if (wrote(name)) toReveal.set(registers, row);
        });
      }
      if (data.flags) {
        const flags = add(beside, 'div', '');
        painters.push(() => patch(flags, 'flags', 'Flags ' + ['Negative', 'Zero', 'Carry', 'oVerflow'].map((name, i) => {
          const bit = values.nzcv[i];
          return `<span title=${name} class="${wrote('nzcv') ? 'written' : ''} bit${bit}">${'NZCV'[i]} ${bit}</span>`;
        }).join('')));
      }

      // only for vectors
      // Vector registers, as lanes. The size of a lane that holds a float is negative.
      const lanesOf = (name, size) => values[name].padStart(32, 0).match(RegExp(`.{${2 * size}}`, 'g')).reverse();
      const section = box(near, 'Vector registers <small>lane 0 first. Click one to keep its lanes on the board.</small>', 'vectors');
      const scroll = add(section, 'div', 'scroll'), vectors = add(scroll, 'table', 'values lanes');
      for (const [name, shown] of data.registers) if (shown[0] == 'v') {
        const row = vectors.insertRow();
        row.onclick = () => { pinned = pinned == name ? '' : name; draw(); };
        painters.push(() => {
          const format = !choice.selectedIndex && lanes[name] < 0 ? 'float' : choice.value;
          const size = format == 'float' && lanes[name] ** 2 < 16 ? 8 : Math.abs(lanes[name]);
          const lane = (digits) => /auto|hex|bytes/.test(format) || digits.includes('?') ? digits : show(digits, 8 * size, format);
          const cells = values[name][0] == '~' ? '<td colspan=16><i>unset</i>'
            : lanesOf(name, size).map((digits) => `<td colspan=${size} class=${hex(digits) ? 'on' : 'z'}>${lane(digits)}`).join('');
          const tag = origins[name]?.length && (name == (pinned || latest) || wrote(name)) ? `<u class=${colour(name)}>${name}</u>` : name;
          patch(row, wrote(name) ? 'written' : '', `<th>${tag} <small>${aliases[name]}${pinned == name ? ' (pinned)' : ''}</small>${cells}`);
          if (wrote(name)) toReveal.set(scroll, row);
        });
      }
      rove([...vectors.rows], 1);
      // end of vectors

      // only for buffers
      // Buffers, as boards and as bytes.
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
        const titled = (parent, words) => box(parent, `<code>${safe(panel.name)}</code> <small>${words}</small>`);
        if (grid) cellsOf(titled(near, panel.notes[0]), panel, 'ms-board', range(...grid.rows), range(...grid.columns),
          (row, column) => grid.offset + row * grid.stride + column,
          (byte) => [grid.looks[byte][0], safe(grid.looks[byte][1])]).style.setProperty('--s', grid.side + 'px');
        const width = to - from > 64 ? 16 : 8;
        if (to > from) cellsOf(add(titled(data.boards ? lower : near, 'in hexadecimal bytes' + panel.notes[1]), 'div', 'scroll'), panel, 'ms-board bytes',
          range(Math.floor(from / width), Math.ceil(to / width)).map((row) => row * width), range(0, width).map((column) => '+' + column),
          (row, column) => row + +column,
          (byte) => ['', (byte + 256).toString(16).slice(1) + (grid ? '' : `<small>${glyph(byte)}</small>`)]);
      }
      // end of buffers

      // only for data
      // Data and heap blocks, a row for each, as the items that they were declared or used as.
      const shelf = add(box(data.boards ? lower : near, 'Data', 'wide'), 'div', 'scroll'), objects = add(shelf, 'table', 'data'), items = [];
      for (const [name, start, , note, made, freed, runs] of data.objects) {
        const row = add(objects, 'tr', ''), head = add(row, 'th', ''), list = add(row, 'td', '');
        painters.push(() => {
          const gone = freed !== null && at > freed;
          patch(row, at <= made ? 'unmade' : gone ? 'freed' : '');
          patch(head, '', `${safe(name)} <small>${gone ? 'freed' : note}</small>`);
          if (at == made + 1 || gone && at == freed + 1) toReveal.set(shelf, row);
        });
        for (const [from, count, size, kind] of runs) range(0, count).forEach((i) => {
          const address = start + from + i * size, where = name + plus(address - start), item = add(list, 'span', '');
          items.push(item);
          item.onclick = () => seek(address, where);
          painters.push(() => {
            const bytes = range(0, size).map((i) => memory[address + i]), light = lit(address, size);
            const state = bytes + light + pointers[address] + choice.value;
            if (light) toReveal.set(shelf, item);
            if (state == item.state) return;
            item.state = state;
            const digits = bytes.reduce((text, byte) => (byte + 256).toString(16).slice(1) + text, '');
            const format = choice.selectedIndex ? choice.value : kind, text = kind == 'char' && /char|float/.test(format);
            const html = bytes.some(isNaN) ? '?' : text ? glyph(bytes[0]) || `<small>\\${bytes[0] ? 'x' + digits : 0}</small>` : show(digits, 8 * size, format);
            patch(item, `${text ? 'text' : ''} ${light}`, html + (pointers[address] ? `<sup>${pointers[address]}</sup>` : ''), `${where} ${light}`);
          });
        });
      }
      rove(items, 1);
      // end of data

      // only for console
      const screen = add(box(scalars.length < 15 ? beside : near, 'Console <small>input is underlined</small>', 'console'), 'pre', '');
      painters.push(() => { patch(screen, 'scroll', output); screen.scrollTop = screen.scrollHeight; });
      // end of console

      // only for stack
      // The stack: high addresses at the top, so that it grows down the page.
      if (data.stack) {
        const { low, high } = data.stack, length = Math.min((high - low) / 8 + 1, 14);
        const grid = add(box(scalars.length + length < (beside.querySelector('pre') ? 12 : 19) ? beside : lower, 'Stack <small>grows downwards</small>'), 'table', 'values stack');
        grid.parentNode.style.order = -1;
        range(0, length).forEach((i) => {
          const row = grid.insertRow();
          painters.push(() => {
            const sp = hex(values.sp), focus = step.accesses.find((a) => a.address >= low && a.address <= high)?.address;
            const bottom = focus > sp + 8 * length - 32 || focus < sp - 16 ? focus - 16 : sp - 16;
            const address = Math.min(high, Math.max(low, bottom - bottom % 8 || low) + 8 * length - 8) - 8 * i;
            const depth = frames.findLastIndex((frame) => !frame || frame[1] > address), free = address + 8 <= sp;
            const [caller, top] = frames[depth] || ['caller'], owner = free ? 'free' : caller;
            const opens = !i || (free ? address + 16 > sp : top <= address + 8);
            const [name, value] = slots[address] || ['', '~'];
            row.onclick = () => seek(address, 'that slot');
            patch(row, `${lit(address, 8)} ${free ? 'free' : depth < 0 ? 'grey' : COLOURS[depth % 6]} ${opens ? 'opens' : ''}`,
              `<th>${address == sp ? '<u class=blue>sp</u>' : `<small>sp${plus(address - sp)}</small>`}<td><small>${name}</small><td>${show(value, 64)}<td class=frame>${opens ? safe(owner) : ''}`);
          });
        });
        rove([...grid.rows], 1);
      }
      // end of stack
      if (data.memory.length) add(lower, 'div', 'key', `<span class=read>read</span><span class=written>written</span>${root.querySelector('td.stray') ? '<span class=stray>outside</span>' : ''} Click a cell to go to the step that wrote it, or else one that reads it.`);

      painters.push(() => {
        const next = at < high ? stepTo(at + 1).line : data.next, row = rows[step.line];
        for (const line in rows) patch(rows[line], (line == step.line ? 'ran' : step.inside?.includes(+line) ? 'inside' : '') + (line == next ? ' next' : ''));
        const words = step.words || 'Nothing has run yet.' + (total ? ` Press <b>Step</b> to run ${where(next)}.` : '');
        const chain = frames.length > 1 ? ` · now inside <code>${safe(frames.at(-1)[0])}</code>, call depth ${frames.length - 1}` : '';
        const ran = step.inside ? 'L' + where(step.line).slice(1) : 'The C library';
        patch(says, faults.has(at) ? 'says fault' : 'says',
          `<small>${at ? `${ran} has just run${step.expanded && ` <code>${step.expanded}</code>`}${chain}` : 'Ready'}</small><br>${words} ${at == total ? `<i>${data.ending}</i>` : ''}${faults.has(at) ? '<p>' + faults.get(at) : ''}${notice ? `<p><b>${safe(notice)}</b>` : ''}`);
        const entry = data.reference[step.mnemonic];
        patch(about, '', `<summary>About ${entry ? `<code>${step.mnemonic}</code>` : 'the instruction'}</summary>${entry || 'Step to an instruction to read about it.'}`);
        slider.value = at;
        counter.textContent = slider.ariaValueText = `step ${at} of ${total}`;
        for (const [nodes, off] of [[backward, !at], [forward, at == total]])
          for (const node of nodes) if (node.ariaDisabled != `${off}`) node.ariaDisabled = off;
        if (row || rows[next]) toReveal.set(source, row || rows[next]);
      });
      // Measuring makes the browser lay the page out, so it comes once, after every change.
      painters.push(() => {
        // The source takes the height that a laptop has left, and must not jump about as values change.
        const width = side.offsetWidth + 'px', height = near.offsetHeight + 'px';
        if (side.offsetWidth && side.style.minWidth != width) side.style.minWidth = width;
        if (source.spare != height) source.style.maxHeight = `max(8.5em, max(385px, 100vh - 380px) - ${source.spare = height})`;
        toReveal.forEach((node, box) => reveal(box, node));
        toReveal.clear();
      });
    };
    load(stored);
    jump(data.start);
    // A notebook attaches an output before it has a size, and nothing can be scrolled until it has.
    new ResizeObserver(() => requestAnimationFrame(draw)).observe(bar);
  }
});
