"""Draws the benchmark's chart."""

from search import OURS


def bars(nanoseconds: dict[str, float]) -> str:
    """Codes a second as an SVG bar chart, with our own kernels in colour."""
    rates = sorted(((1e3 / time, name) for name, time in nanoseconds.items()), reverse=True)
    height = 52 + 28 * len(rates)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="640" height="{height}" font-family="sans-serif" font-size="14">',
        f'<rect width="640" height="{height}" rx="8" fill="#fafafa"/>',
        '<text x="16" y="28" font-weight="bold">HMAC-SHA1 codes a second on one core, in millions</text>',
    ]
    for row, (rate, name) in enumerate(rates):
        top, width = 44 + 28 * row, 420 * rate / rates[0][0]
        colour = "#9141ac" if name.startswith(OURS) else "#9a9996"
        parts += [
            f'<text x="152" y="{top + 15}" text-anchor="end">{name}</text>',
            f'<rect x="160" y="{top}" width="{width:.1f}" height="20" rx="3" fill="{colour}"/>',
            f'<text x="{166 + width:.1f}" y="{top + 15}">{rate:.1f}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
