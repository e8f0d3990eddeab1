"""A routine's two graphs: where control can flow, and which names interfere."""

import math
from collections.abc import Collection, Mapping

from mslib.analysis import Routine, basic_blocks, interference, routine_of
from mslib.analysis.interference import checked_assignment
from mslib.asm import Program
from mslib.base import plural
from mslib.views.liveness import register_colour
from mslib.views.picture import Picture, escape

_LETTER, _LINE, _GAP, _LANE = 7.3, 16, 20, 16


def control_flow(code: Routine | Program | str, entry: str | None = None) -> Picture:
    """Basic blocks from top to bottom. Branches back are on the left, and forward on the right."""
    routine = routine_of(code, entry)
    blocks = basic_blocks(routine)
    bodies = [[routine.statements[index] for index in block.statements] for block in blocks]
    titles = [f"block {n + 1} {body[0].label}".rstrip() for n, body in enumerate(bodies)]
    longest = max(*map(len, titles), *(len(s.text) + 5 for s in routine.statements))
    width = round(longest * _LETTER) + 20
    tops = [2]
    for body in bodies:
        tops.append(tops[-1] + _LINE * (len(body) + 1) + 10 + _GAP)
    svg, text = "", []
    for number, (block, body, top) in enumerate(zip(blocks, bodies, tops, strict=False)):
        bottom = tops[number + 1] - _GAP
        svg += f'<rect class="plain" y="{top}" width="{width}" height="{bottom - top}" rx="5"/>'
        svg += f'<text class="dim" x="10" y="{top + _LINE}">{escape(titles[number])}</text>'
        for row, s in enumerate(body, 2):
            svg += f'<text x="10" y="{top + _LINE * row}">{s.line:>3}  {escape(s.text)}</text>'
        if number + 1 in block.successors:
            tip = bottom + _GAP
            svg += f'<path d="M{width // 2} {bottom}V{tip}"/>'
            svg += f'<polygon points="{width // 2},{tip} {width // 2 - 4},{tip - 8} '
            svg += f'{width // 2 + 4},{tip - 8}"/>'
        leads = " or ".join(str(to + 1) for to in block.successors) or "the caller"
        text.append(f"{titles[number]}: lines {body[0].line}-{body[-1].line}, then {leads}")
    jumps = [(n, to) for n, block in enumerate(blocks) for to in block.successors if to != n + 1]
    lanes = _lanes(jumps)
    for (start, end), lane in lanes.items():
        edge, way, colour = (0, -1, "orange") if end <= start else (width, 1, "blue")
        leave, arrive, base = tops[start + 1] - _GAP - 12, tops[end] + 12, edge + 8 * way
        svg += (
            f'<path class="{colour}" d="M{edge} {leave}H{base + way * lane * _LANE}V{arrive}'
            f'H{base}"/><polygon class="{colour}" '
            f'points="{edge},{arrive} {base},{arrive - 4} {base},{arrive + 4}"/>'
        )
    margin = 12 + _LANE * max(lanes.values(), default=0)
    return _drawing(svg, "\n".join(text), -margin, width + 2 * margin, tops[-1] - _GAP + 2)


def _lanes(jumps: list[tuple[int, int]]) -> dict[tuple[int, int], int]:
    """How far out each arrow runs: short ones inside the longer ones that they overlap."""
    lanes: dict[tuple[int, int], int] = {}
    for jump in sorted(jumps, key=lambda jump: abs(jump[0] - jump[1])):
        crossed = [
            lane
            for other, lane in lanes.items()
            if (other[1] <= other[0]) == (jump[1] <= jump[0])
            and min(other) <= max(jump)
            and min(jump) <= max(other)
        ]
        lanes[jump] = max(crossed, default=0) + 1
    return lanes


def interference_graph(
    code: Routine | Program | str,
    entry: str | None = None,
    *,
    assignment: Mapping[str, str] | None = None,
) -> Picture:
    """The variables, or else the registers, with a line between any two that cannot share."""
    routine = routine_of(code, entry)
    return draw_graph(routine, checked_assignment(routine, assignment or {}))


def draw_graph(
    routine: Routine, homes: Mapping[str, str], away: Collection[str] = (), now: str = ""
) -> Picture:
    """`homes` gives a register or `"stack"`; names that are `away` fade, and `now` is ringed."""
    neighbours = interference(routine).neighbours
    # A register is worth drawing beside variables only if it is in the way of one.
    names = [
        name
        for name in routine.names
        if not routine.variables or {name, *neighbours[name]} & routine.variables.keys()
    ]
    titles = {name: routine.title_of(name) for name in names}
    box = round(max([5, *map(len, titles.values())]) * _LETTER) + 14
    across, down = max(90, round(len(names) * box / 4.4)), max(60, 12 * len(names))
    places = {}
    for index, name in enumerate(names):
        angle = 2 * math.pi * index / len(names)
        places[name] = (round(across * math.sin(angle)), round(down * (1 - math.cos(angle))) + 22)
    edges = [(a, b) for i, a in enumerate(names) for b in names[i + 1 :] if b in neighbours[a]]
    svg = ""
    for a, b in edges:
        clash = homes.get(a, a) == homes.get(b, b) != "stack"
        kind = "red" if clash else "away" if a in away or b in away else ""
        svg += '<path class="{}" d="M{} {}L{} {}"/>'.format(kind, *places[a], *places[b])
    for name, (x, y) in places.items():
        home = homes.get(name, "")
        fill = "grey" if home == "stack" else register_colour(home) if home else "plain"
        svg += (
            f'<g class="{"away" * (name in away and name != now)}">'
            f'<rect class="{fill}{" now" * (name == now)}" x="{x - box // 2}" y="{y - 18}" '
            f'width="{box}" height="36" rx="12"/>'
            f'<text class="mid" x="{x}" y="{y - 7 * bool(home)}">{escape(titles[name])}</text>'
            f'<text class="mid" x="{x}" y="{y + 8}">{home}</text></g>'
        )
    lines = [f"{plural(len(names), 'name')}, {plural(len(edges), 'edge')}"]
    for name in names:
        others = ", ".join(routine.ordered(neighbours[name])) or "nothing"
        home = f" in {homes[name]}" if name in homes else ""
        lines.append(f"{titles[name]}{home} interferes with {others}")
    if away:
        lines.append(f"set aside: {', '.join(titles[name] for name in names if name in away)}")
    half = across + box // 2 + 4
    return _drawing(svg, "\n".join(lines), -half, 2 * half, 2 * down + 44)


def _drawing(svg: str, text: str, left: int, width: int, height: int) -> Picture:
    html = (
        f'<svg class="ms-graph" role="img" aria-label="{escape(text)}" width="{width}" '
        f'height="{height}" viewBox="{left} 0 {width} {height}">{svg}</svg>'
    )
    return Picture(html, text, ("ranges.css",))
