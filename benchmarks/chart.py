"""The speed benchmark as an SVG: a group of bars for each kind of work, scaled to its slowest."""

COLOURS = ["#2563eb", "#94a3b8", "#cbd5e1"]
LEFT, WIDTH, BAR = 140, 420, 13


def draw(names: list[str], medians: dict[str, list[float]]) -> str:
    shapes = []
    for index, (name, colour) in enumerate(zip(names, COLOURS, strict=True)):
        x = LEFT + 130 * index
        shapes.append(
            f'<rect x="{x}" y="12" width="12" height="12" fill="{colour}"/><text x="{x + 17}" y="22">{name}</text>'
        )
    y = 40
    for title, times in medians.items():
        shapes.append(
            f'<text x="{LEFT - 10}" y="{y + 2 * BAR - 1}" text-anchor="end" font-weight="bold">{title}</text>'
        )
        for milliseconds, colour in zip(times, COLOURS, strict=True):
            width = max(WIDTH * milliseconds / max(times), 1)
            shapes.append(f'<rect x="{LEFT}" y="{y}" width="{width:.0f}" height="{BAR}" fill="{colour}"/>')
            label = f"{milliseconds:,.{1 if milliseconds < 10 else 0}f} ms"
            shapes.append(f'<text x="{LEFT + width + 6:.0f}" y="{y + BAR - 2}">{label}</text>')
            y += BAR + 2
        y += 12
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="640" height="{y}" font-family="sans-serif" font-size="12">'
    return "\n".join([head, '<rect width="100%" height="100%" fill="#fff"/>', *shapes, "</svg>\n"])
