"""Writes three emoji fonts in which every emoji is a square of one colour, an em wide. Run it here, with fontTools and Pillow."""
import io, struct
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from PIL import Image

colors = dict(smile=(255, 0, 0), heart=(0, 255, 0), family=(0, 0, 255), toned=(255, 255, 0), flag=(0, 255, 255), key=(255, 0, 255))
runes = {0x1F600: "smile", 0x2665: "heart", 0x1F468: "man", 0x1F467: "girl", 0x200D: "joiner", 0x1F3FD: "tone", 0x1F1F8: "s", 0x1F1EA: "e",
         0x31: "one", 0x20E3: "cap", 0x20: "space"}
painted = ["inked", "linear", "radial", "sweep", "moved", "mixed", "endless"]  # from U+E000 on, in colr.ttf
runes.update({0xE000 + i: name for i, name in enumerate(painted)})
order = list(dict.fromkeys([".notdef", *colors, *runes.values(), "square"]))


def font():
    b = FontBuilder(1000)
    b.setupGlyphOrder(order)
    b.setupCharacterMap(runes)
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0)), pen.lineTo((0, 1000)), pen.lineTo((1000, 1000)), pen.lineTo((1000, 0)), pen.closePath()
    b.setupGlyf({name: TTGlyphPen(None).glyph() for name in order} | {"square": pen.glyph()})
    b.setupHorizontalMetrics({name: (1000, 0) for name in order})
    b.setupHorizontalHeader(ascent=1000, descent=0)
    b.addOpenTypeFeatures("feature ccmp { sub man joiner girl by family; sub man tone by toned; sub s e by flag; sub one cap by key; } ccmp;")
    return b


def png(color):
    out = io.BytesIO()
    Image.new("RGB", (32, 32), color).save(out, "PNG")
    return out.getvalue()


def save(name, **tables):
    b = font()
    for tag, data in tables.items():
        b.font[tag] = DefaultTable(tag)
        b.font[tag].data = data
    b.save(name)


def offsets(parts, start):
    return b"".join(struct.pack(">I", start + sum(map(len, parts[:i]))) for i in range(len(parts) + 1))


glyphs = [struct.pack(">hh4s", 0, 0, b"png ") + png(colors[name]) if name in colors else b"" for name in order]
save("sbix.ttf", sbix=struct.pack(">HHIIHH", 1, 1, 1, 12, 32, 72) + offsets(glyphs, 8 + 4 * len(order)) + b"".join(glyphs))

glyphs = [struct.pack(">BBbbBI", 32, 32, 0, 32, 32, len(png(c))) + png(c) for c in colors.values()]
index = struct.pack(">HHIHHI", 1, len(colors), 8, 1, 17, 4) + offsets(glyphs, 0)
strike = struct.pack(">IIII24xHHBBBb", 56, len(index), 1, 0, 1, len(colors), 32, 32, 32, 1)
save("cbdt.ttf", CBDT=struct.pack(">HH", 3, 0) + b"".join(glyphs), CBLC=struct.pack(">HHI", 3, 0, 1) + strike + index)

square = lambda paint: dict(Format=10, Glyph="square", Paint=paint)
solid = lambda index: square(dict(Format=2, PaletteIndex=index, Alpha=1))
line = dict(Extend="pad", ColorStop=[(0, 0), (1, 2)])  # red to blue
b = font()
b.setupCPAL([[(*(c / 255 for c in color), 1) for color in colors.values()]])
b.setupCOLR({name: [("square", i)] for i, name in enumerate(colors)} | dict(
    inked=[("square", 0xFFFF)],
    linear=square(dict(Format=4, ColorLine=line, x0=0, y0=0, x1=1000, y1=0, x2=0, y2=1000)),
    radial=square(dict(Format=6, ColorLine=line, x0=0, y0=0, r0=0, x1=0, y1=0, r1=1000)),
    sweep=square(dict(Format=8, ColorLine=line, centerX=0, centerY=0, startAngle=0, endAngle=90)),
    moved=dict(Format=1, Layers=[solid(0), dict(Format=14, dx=500, dy=0, Paint=dict(Format=20, scale=0.5, Paint=solid(1)))]),
    mixed=dict(Format=32, CompositeMode="multiply", SourcePaint=solid(3), BackdropPaint=solid(4)),
    endless=dict(Format=1, Layers=[solid(0), dict(Format=11, Glyph="endless"), dict(Format=11, Glyph="endless")]),
))
b.save("colr.ttf")
