"""Random lists in many layouts: each is read exactly, or carries a notice."""

import random

import pytest

from campaigns.lists.readers import read_list

NAMES = ["Fen Warden", "Punt Gunners", "10 Slingers", "Eel Cart", "T-34 Troop", "Éclaireurs (big)"]
NAMES += ["Sod Cutters", "Reef Titan", "3rd Lancers", "Bell Tower", "Wasp Riders", "Old Pippin"]
STYLES = ["{} {}", "{} - {} pts", "{}: {}", "{} ({})", "{} @ {}", "{} [{}]", "{} ({} Points)"]
STYLES += ["{} [{} Pkte.]", "{} [4 PL, {}pts]", "{} – {} puntos", "{1} - {0}", "{} = {}", "{}, {}"]
HEADINGS = ["## {}", "++ {} ++", "+ {} +", "**{}**", "[b]{}[/b]", "{}"]
BULLETS = ["", "", "- ", "• ", "  ", "* "]
PART_BULLETS = ["  - ", "    ", "  • ", "  . "]


def written_list(rng):
    """The text, and each formation's points."""
    style, is_mixed = rng.choice(STYLES), rng.random() < 0.2
    heading, bullet, gap = rng.choice(HEADINGS), rng.choice(BULLETS), rng.choice([[], [""]])
    headings = rng.choice(["none", "plain", "priced", "subtotals"])
    subtotal = rng.choice(["Subtotal", "Subtotal ({})", "Total for {}", "{} total"])
    part_bullet, has_parts = rng.choice(PART_BULLETS), rng.random() < 0.4
    step, lines, points = rng.choice([1, 5, 25]), [], []

    def priced(name, amount):
        return (rng.choice(STYLES) if is_mixed else style).format(name, amount)

    for section in ["Command", "Line", "Support"][: rng.randint(1, 3)]:
        costs = [step * rng.randint(50 // step, 450 // step) for _ in range(rng.randint(1, 4))]
        points += costs
        if headings != "none":
            lines += [
                heading.format(priced(section, sum(costs)) if headings == "priced" else section)
            ]
        for cost in costs:
            remark = rng.choice(["", "", "", " (painted)", " (sword 15 pts)"])
            lines.append(bullet + priced(rng.choice(NAMES), cost) + remark)
            if has_parts and rng.random() < 0.5:
                lines.append(
                    bullet.replace("-", " ").replace("•", " ").replace("*", " ")
                    + part_bullet
                    + priced("Banner", rng.randint(10, 25))
                )
            lines += gap
        if headings == "subtotals":
            lines.append(priced(subtotal.format(section), sum(costs)))
    match rng.choice(["none", "title", "total", "cap"]):
        case "title":
            lines = [
                rng.choice(["{}", "# {}"]).format(priced("Reed Patrol", sum(points))),
                "",
                *lines,
            ]
        case "total":
            lines.append(priced("Total", sum(points)))
        case "cap":
            lines = [f"Reed Patrol {sum(points)}/6000 pts", *lines]
    return "\n".join(lines), points


def closed_block(rng):
    arrow = rng.choice(["", "= ", "---> ", "→ ", "Total: ", "Cost: "])
    word = rng.choice([" pts", " Punkte", " points."])
    bullet, has_base = rng.choice(["- ", "  ", "+ "]), rng.random() < 0.5

    def write(name, base, options):
        lines = [f"{name} ({base})" if has_base else name]
        lines += [f"{bullet}Banner ({each})" for each in options]
        return [*lines, f"{arrow}{base + sum(options)}{word}"]

    return write


def emphasized(rng):
    bold, italic = rng.choice([("[b]{}[/b]", "[i]{}[/i]"), ("**{}**", "*{}*"), ("*{}*", "_{}_")])
    style = rng.choice(STYLES[:7])

    def write(name, base, options):
        lines = [italic.format(style.format("Banner", each)) for each in options]
        return [bold.format(style.format(name, base)), *lines]

    return write


def composed(rng):
    def write(name, base, options):
        units = [f"6 Punts ({base}pts)", *(f"Banner ({each}pts)" for each in options)]
        return [f"{name.upper()} ({base + sum(options)}pts)", ", ".join(units)]

    return write


def in_a_chat(rng):
    stamp = rng.choice(["[19:03, 12/10/2026] Sample: ", "12.10.26, 19:03 - Sample: ", "19:03 <s> "])
    style = rng.choice(STYLES)
    return lambda name, base, options: [stamp + style.format(name, base + sum(options))]


def with_two_costs(rng):
    style = rng.choice(["{} ({} | {})", "{0} [{2}/{1}]", "{} (SWC {}; {})"])
    return lambda name, base, options: [style.format(name, len(options), base + sum(options))]


def list_of_blocks(rng):
    """The text, and each formation's points."""
    write = rng.choice([closed_block, emphasized, composed, in_a_chat, with_two_costs])(rng)
    gap, lines, points = rng.choice([[], [""]]), [], []
    for name in rng.sample(NAMES, rng.randint(2, 6)):
        base = 5 * rng.randint(10, 60)
        options = [rng.randint(3, 20) for _ in range(rng.randint(0, 2))]
        points.append(base + sum(options))
        lines += write(name, base, options) + gap
    match rng.choice(["title", "total", "cap"]):
        case "title":
            lines = [f"Reed Patrol [{sum(points)} pts]", "", *lines]
        case "total":
            lines.append(f"Army total: {sum(points)}")
        case "cap":
            lines = [f"Reed Patrol {sum(points)}/6000 pts", "", *lines]
    return "\n".join(lines), points


@pytest.mark.parametrize(
    ("write", "seed"), [*((written_list, seed) for seed in range(4)), (list_of_blocks, 0)]
)
def test_no_list_is_wrong_in_silence(write, seed):
    rng, exact = random.Random(seed), 0
    for _ in range(500):
        text, points = write(rng)
        listing = read_list(text.encode(), "utf-8")
        is_exact = [row.points for row in listing.formations] == points
        assert is_exact or listing.notices, text
        exact += is_exact
    assert exact >= 0.95 * 500
