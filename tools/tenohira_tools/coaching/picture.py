"""An analysis's graph as a PNG."""

import io

from PIL import Image, ImageDraw, ImageFont

from tenohira.games.shogi.coaching.chances import per_mille
from tenohira.games.shogi.coaching.findings import Findings
from tenohira.games.shogi.coaching.summary import turning_point

_WIDTH, _HEIGHT = 1000, 440
_LEFT, _TOP, _RIGHT, _BOTTOM = 64, 52, 980, 384
_FINE = 2  # it is drawn so many times larger, for smooth edges
_GRADES = (("inaccuracy", "#2f7fd6"), ("mistake", "#e88410"), ("blunder", "#d6281e"))
_INK, _GRID = "#332b22", "#ddd6c8"


def graph_png(findings: Findings, first_side: int) -> bytes:
    image = Image.new("RGB", (_WIDTH * _FINE, _HEIGHT * _FINE), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(14 * _FINE)

    def point(ply: float, share: float) -> tuple[float, float]:
        x = _LEFT + (_RIGHT - _LEFT) * ply / max(findings.plies, 1)
        return x * _FINE, (_BOTTOM - (_BOTTOM - _TOP) * share) * _FINE

    def write(x: float, y: float, text: str, anchor: str) -> None:
        draw.text((x, y), text, _INK, font, anchor)

    curve = [point(ply, per_mille(score) / 1000) for ply, score in enumerate(findings.scores)]
    draw.polygon([point(0, 0.5), *curve, point(findings.plies, 0.5)], "#f3e6c6")
    for percent in range(0, 101, 25):
        x, y = point(0, percent / 100)
        draw.line((x, y, _RIGHT * _FINE, y), _INK if percent == 50 else _GRID, _FINE)
        write(x - 14, y, f"{percent}%", "rm")
    for ply in range(0, findings.plies + 1, 10 * (findings.plies // 200 + 1)):
        x, y = point(ply, 0)
        draw.line((x, y, x, y + 10), _INK, _FINE)
        write(x, y + 18, str(ply), "mt")
    write(_LEFT * _FINE, 20 * _FINE, "Sente's chance of winning", "lm")
    write((_LEFT + _RIGHT) / 2 * _FINE, (_HEIGHT - 14) * _FINE, "Moves played", "mm")
    draw.line(curve, _INK, 2 * _FINE, "curve")

    def pin(x: float, y: float, colour: str, is_gote: bool) -> None:
        fill, turn = ("white", 60) if is_gote else (colour, 0)
        draw.regular_polygon((x, y, 8 * _FINE), 3, turn, fill, colour, 2 * _FINE)

    for ply in findings.marks:
        colour = _GRADES[findings.mark(ply).grade][1]
        draw.line(curve[ply : ply + 2], colour, 3 * _FINE)
        pin(*curve[ply + 1], colour, bool(first_side ^ ply & 1))
    if (turn := turning_point(findings, first_side)) is not None:
        x, y = point(turn + 1, 1)
        write(min(x, (_RIGHT - 50) * _FINE), y - 16, f"turning point: {turn + 1}", "mm")
    legend = [(name, colour, False) for name, colour in _GRADES]
    for index, (name, colour, is_gote) in enumerate(
        [*legend, ("sente's", _INK, False), ("gote's", _INK, True)]
    ):
        x = (480 + 104 * index) * _FINE
        pin(x, 18 * _FINE, colour, is_gote)
        write(x + 24, 18 * _FINE, name, "lm")

    data = io.BytesIO()
    image.resize((_WIDTH, _HEIGHT), Image.Resampling.LANCZOS).save(data, "PNG")
    return data.getvalue()
