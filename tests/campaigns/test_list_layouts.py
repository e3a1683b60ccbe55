"""Random lists in many layouts: each is read exactly, or carries a notice."""

import random

import pytest

from campaigns.readers import read_list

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


@pytest.mark.parametrize("seed", range(4))
def test_no_list_is_wrong_in_silence(seed):
    rng, exact = random.Random(seed), 0
    for _ in range(500):
        text, points = written_list(rng)
        listing = read_list(text.encode(), "utf-8")
        is_exact = [row.points for row in listing.formations] == points
        assert is_exact or listing.notices, text
        exact += is_exact
    assert exact >= 0.95 * 500
