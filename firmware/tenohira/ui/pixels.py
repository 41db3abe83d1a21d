"""Every loop over pixels, characters or damage, as viper code.

A `window` is seven 16-bit numbers: the left, top and row length of the band being drawn, then
the left, top, right and bottom to clip to. Viper keeps only a function's first two locals in
registers, so the busiest ones come first among the arguments. It spends 12 cycles on a comparison,
so the inner loops test a difference, or its sign with `>> 31`.
"""

import micropython
from micropython import const

from tenohira.pointers import ptr8, ptr16

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    object = Any  # viper knows only a few type names, and this is its name for anything

# With green moved to the upper half word, one multiplication scales all three channels.
_CHANNELS = const(0x07E0F81F)
_SPREAD = const(0x1000100)  # copies the bytes of a panel colour to where that mask wants them
_SHORTEST_RUN = const(3)

# Inks that are no colours. Each tells `blend` what its `colours` are.
INDEXED = const(-1)  # pairs of colour and alpha
STREAMED = const(-2)  # a `Sheet` with such a palette, to be read into `indices` block by block
TILE = const(-3)  # the picture itself, opaque

_WHITE_MARK = const(0x25B3)  # △, which follows ▲
_LIGHT = const(0xC4)  # the high bits of a panel colour's red and green
_GLYPH_HEADER = const(6)
_PLACEHOLDER = const(0xFFFD)
_LAST_SLOT = const(127)

_MAX_DAMAGE = const(24)
_MERGE_SLACK = const(500)  # painting this many pixels costs about as much as one more rectangle


@micropython.viper
def blend(
    at: int,
    x: int,
    y: int,
    width: int,
    height: int,
    step: int,
    indices: object,
    colours: object,
    ink: int,
    band: object,
    window: object,
) -> int:
    """Lay a picture of one byte a pixel over the band. Return the number of rows drawn.

    Its top left pixel is indices[at], and each next one is `step` further on. Zero is clear. With
    a colour for `ink` the bytes are its alpha (up to 32). The other inks are named above.
    """
    source = ptr8(indices)
    is_streamed = ink == STREAMED
    palette = ptr16(colours.palette if is_streamed else colours)
    target = ptr16(band)
    view = ptr16(window)
    left = x if x > view[3] else view[3]
    top = y if y > view[4] else view[4]
    columns = (x + width if x + width < view[5] else view[5]) - left
    rows = (y + height if y + height < view[6] else view[6]) - top
    if columns <= 0 or rows <= 0:
        return 0
    at += ((top - y) * width + left - x) * step
    x = (top - view[1]) * view[2] + left - view[0]  # from here on, the place in the band
    colour = ink & 0xFFFF
    last = alpha = 0
    start = size = 0  # of the block in `indices`, if the picture is streamed
    rows_left = rows
    while rows_left:
        end = x + columns
        if is_streamed and (at | (size - 1 - at)) >> 31:  # outside that block
            at += start
            size = int(colours.block)
            start = int(fetch(at, at + rows_left * width * step, size, colours, indices))
            at -= start
        if ink == TILE:
            while end - x:
                target[x] = palette[at]
                at += 1
                x += 1
        while end - x:
            index = source[at]
            if index:
                if index - last:  # else its colour and alpha are at hand
                    last = alpha = index
                    if ink >> 31:
                        index += index
                        colour = palette[index]
                        alpha = palette[index + 1]
                if alpha >> 5:  # opaque
                    target[x] = colour
                else:
                    under = target[x]
                    under = ((under * _SPREAD) | (under >> 8)) & _CHANNELS
                    mixed = (((colour * _SPREAD) | (colour >> 8)) & _CHANNELS) - under
                    mixed = (((mixed * alpha) >> 5) + under) & _CHANNELS
                    mixed |= mixed >> 16
                    target[x] = (((mixed >> 8) & 0xFF) | (mixed << 8)) & 0xFFFF
            at += step
            x += 1
        at += (width - columns) * step
        x += view[2] - columns
        rows_left -= 1
    return rows


def copy(
    at: int, x: int, y: int, w: int, h: int, tile: object, band: object, window: object
) -> int:
    """Copy an opaque RGB565 picture, starting at tile[at], into the band. Return its rows."""
    return blend(at, x, y, w, h, 1, tile, tile, TILE, band, window)


@micropython.viper
def fetch(out: int, at: int, size: int, sheet: object, into: object) -> int:
    """Read the block of `size` pixels that holds pixel `out` of a sheet. Return where it starts.

    Only its pixels between `out` and `at`, in either order, are sure to be right. They are
    decoded from the end, so that they can take the place of their code.
    """
    data = ptr8(into)
    layout = ptr16(sheet.layout)
    number = out // size
    start = number * size
    first = out - start
    last = at - start
    if last < first:
        first = last & ~(last >> 31)  # at least 0
        last = out - start
    colours = layout[0]
    place = layout[number + 1] if colours else layout[1] + start
    file = sheet.file
    file.seek(place)
    file.readinto(sheet.room)
    if colours:
        at = layout[number + 2] - place
        out = size
        while (first - out) >> 31:
            at -= 1
            index = data[at]
            if (index - colours) >> 31:
                out -= 1
                data[out] = index
            else:
                run_start = out - _SHORTEST_RUN - index + colours
                if run_start < first:
                    run_start = first
                at -= 1
                if run_start <= last:
                    index = data[at]
                    while out - run_start:
                        out -= 1
                        data[out] = index
                out = run_start
    return start


@micropython.viper
def lay_out(
    utf8: object, length: int, limit: int, advances: object, into: object, room: int
) -> int:
    """Decode as much of a string of `length` characters as fits `limit`. Return its width.

    into[0] becomes the number of characters, and up to `room` of their codes follow it.
    advances[0] is the width of every character beyond Latin-1.
    """
    text = ptr8(utf8)
    widths = ptr8(advances)
    codes = ptr16(into)
    at = 0
    count = 0
    total = 0
    while count < length:
        code = text[at]
        at += 1
        if code >= 0xC0:
            # Each further high bit of the first byte announces another byte.
            announcer = 0x40
            while code & announcer:
                code = (code & announcer - 1) << 6 | text[at] & 0x3F
                announcer <<= 5
                at += 1
        if code >> 16 or code == 0x7F or not code & ~0x9F:  # that last, a C0 or C1 control code
            code = _PLACEHOLDER
        elif not (code - 0x2010) >> 5:
            code -= 0x2010 - 0x80  # dashes and quotes are narrow: they stand in for the C1 codes
        width = widths[0 if code >> 8 else code]
        if total + width > limit:
            break
        total += width
        count += 1
        if count <= room:
            codes[count] = code
    codes[0] = count
    return total


@micropython.viper
def cache_glyph(
    code: int, face: int, bucket: object, end: int, cache: object, slots: object
) -> int:
    """Copy a glyph from a bucket of the font file into the cache. Return its place, or 0.

    A glyph is: code (two bytes), face << 5 | left + 2, is 4-bit << 7 | top, width, height, and
    its pixels at two or four bits each. The two numbers after the slots are the cache's used and
    total size. A full cache is emptied: a screen rarely needs more than it holds.
    """
    source = ptr8(bucket)
    store = ptr8(cache)
    places = ptr16(slots)
    at = 0
    while at + _GLYPH_HEADER <= end:
        found = source[at] | (source[at + 1] << 8)
        if not found:
            break
        bits = source[at + 4] * source[at + 5] << (1 + (source[at + 3] >> 7))
        size = _GLYPH_HEADER + (bits + 7 >> 3)
        if not (found ^ code) | ((source[at + 2] >> 5) ^ face):
            place = places[_LAST_SLOT + 1]
            if place + size > places[_LAST_SLOT + 2]:
                slot = _LAST_SLOT + 1
                while slot:
                    slot -= 1
                    places[slot] = 0
                place = 1
            places[_LAST_SLOT + 1] = place + size
            while size:
                size -= 1
                store[place + size] = source[at + size]
            places[(code + face * 43) & _LAST_SLOT] = place
            return place
        at += size
    return 0


@micropython.viper
def unpack_glyph(at: int, out: int, end: int, bits: int, cache: object, into: object) -> int:
    """Write the alpha of pixels `out` to `end` of the glyph whose pixels start at cache[at]."""
    source = ptr8(cache)
    mask = ptr8(into)
    full = (1 << bits) - 1
    scale = 43 if bits == 2 else 9  # in quarters, so that `full` comes out opaque
    at = (at << 3) + out * bits
    while out < end:
        mask[out] = (source[at >> 3] >> (at & 7) & full) * scale >> 2
        at += bits
        out += 1
    return out


@micropython.viper
def draw_glyphs(x: int, y: int, ink: int, font: object, band: object, window: object) -> int:
    """Draw the characters that `lay_out` left in font.codes. Return the x after the last drawn."""
    view = ptr16(window)
    glyphs = font.glyphs
    cache = glyphs.cache
    scratch = glyphs.scratch
    codes = ptr16(glyphs.codes)
    places = ptr16(glyphs.slots)
    store = ptr8(cache)
    widths = ptr8(font.advances)
    face = int(font.face)
    position = 0
    while position < codes[0] and x < view[5] + 2:
        position += 1
        code = codes[position]
        if (code | 1) == _WHITE_MARK and ink & _LIGHT:
            code += 2  # the same on a light chip, or the black mark would be the white one
        advance = widths[0 if code >> 8 else code]
        if code - 0x20 and x + advance + 2 > view[3]:
            at = places[(code + face * 43) & _LAST_SLOT]
            found = store[at] | (store[at + 1] << 8)
            if not at or (found ^ code) | ((store[at + 2] >> 5) ^ face):  # not this glyph
                at = int(glyphs.fetch(code, face))
            top = y + (store[at + 3] & 0x1F)
            width = store[at + 4]
            height = store[at + 5]
            first = view[4] - top
            if first < 0:
                first = 0
            last = view[6] - top
            if last > height:
                last = height
            if first < last:
                bits = 2 << (store[at + 3] >> 7)
                unpack_glyph(at + _GLYPH_HEADER, first * width, last * width, bits, cache, scratch)
                left = x + (store[at + 2] & 0x1F) - 2
                blend(0, left, top, width, height, 1, scratch, window, ink, band, window)
        x += advance
    return x


@micropython.viper
def add_damage(count: int, rectangles: object) -> int:
    """Merge the rectangle that follows `count` others with any close by. Return the new count.

    A rectangle is its left, top, right and bottom.
    """
    damage = ptr16(rectangles)
    while True:
        new = count << 2
        nearest = -1
        least = 0x100000 if count == _MAX_DAMAGE else _MERGE_SLACK
        other = 0
        while other - new:
            both = old_area = new_area = 1
            axis = 2
            while axis:
                axis -= 1
                low = damage[other + axis]
                high = damage[other + axis + 2]
                start = damage[new + axis]
                end = damage[new + axis + 2]
                old_area *= high - low
                new_area *= end - start
                if end > high:
                    high = end
                if start < low:
                    low = start
                both *= high - low
            waste = both - old_area - new_area
            if waste < least:
                least = waste
                nearest = other
            other += 4
        if nearest < 0:
            return count + 1
        # The last old rectangle fills the gap, and the merged one takes its place.
        for edge in range(4):
            merged = damage[new]
            old = damage[nearest]
            if (old > merged) if edge >> 1 else (old < merged):
                merged = old
            damage[nearest] = damage[new - 4]
            damage[new - 4] = merged
            nearest += 1
            new += 1
        count -= 1
