"""The words that every table has, as people write them."""

import re
from functools import lru_cache

# These four are patterns. NAME and COST match a heading that ``plain`` has prepared.
POINTS = (
    r"(?:point\(s\)|points?|pts?|punkte?|pkte?|punkty|punktów|puntos?|ptos?|punti|punten|pontos?"
    r"|poäng|poeng|pistettä|pont|body|bodů|puan|pnts?|очк(?:ов|а|о|и)|πόντοι|ポイント|分|点"
    r"|credits?|ducats?|(?:gold ?)?(?:crowns?|coins?)|gc|gp)\.?"
)
TOTALS = r"total|totale|sum|summe|gesamt\w*|insgesamt|totaal|razem|suma|celkem|toplam|итого"
NAME = r"name|nom|nombre|nome|naam|namn|nazwa|název|ad|название"
COST = (
    rf"{POINTS}(?:cost|value)?|(?:base)?costs?|price"
    r"|kosten|preis|coût|prix|coste|costo|precio|koszt|cena|цена|стоимость"
)

AMOUNT = re.compile(rf"(?i)'?[-+−]?\d[\d.,'’ ]*(?:e[+-]?\d+)?(?P<word> ?{POINTS})?")
_TOTAL = re.compile(
    rf"(?i)(?:.* )?(?:sub-? ?|sous-|zwischen)?(?:{TOTALS})s?(?: (?:{POINTS}|cost))*:?"
    r"|sub-? ?total\b.*"
)
# A mark between digits counts, or 10.5 would be 105. So does a sign.
_TELLING = re.compile(r"[^\W_]+|\+|(?<=\d)[-.,/: ](?=\d)|(?<!\w)[-.](?=\d)")
_DASHES = str.maketrans("–—−", "---")


@lru_cache(maxsize=8192)
def _words(text: str) -> tuple[str, ...]:
    return tuple(_TELLING.findall(text.casefold().translate(_DASHES))) or (text,)


def words(text: str) -> tuple[str, ...]:
    return _words(text[:300])


def plain(text: str) -> str:
    """Drop case, spacing and the punctuation that changes no meaning."""
    return "".join(words(text))


def is_amount(cell: str) -> bool:
    return bool(AMOUNT.fullmatch(cell[:100]))


def is_total(name: str) -> bool:
    return len(name) < 80 and bool(_TOTAL.fullmatch(name))
