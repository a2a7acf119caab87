"""The numbers in prose: in digits, in English words and in Chinese words."""

import re
from collections.abc import Iterator

from nms.reading.quantities import locate_quantities
from nms.tex.characters import fold_formula

Found = tuple[str, tuple[int, int]]  # A number's TeX and its characters.

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_SMALL += " seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SMALL_NUMBERS, TENS = _SMALL.split(), _TENS.split()
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_VALUES = {word: value for value, word in enumerate(SMALL_NUMBERS)} | _SCALES
_VALUES |= {word: 10 * value for value, word in enumerate(TENS, 2)}
_ODD_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth"}
_ORDINALS = {
    _ODD_ORDINALS.get(
        word, word.replace("ty", "tie").replace("ve", "f") + "th" if word[-2:] in "ty ve" else word + "th"
    ): value
    for word, value in _VALUES.items()
}
_PARTS = {word: value for word, value in _ORDINALS.items() if value > 2} | {"half": 2, "halve": 2, "quarter": 4}
_CHINESE_VALUES = dict(
    zip("零一二三四五六七八九十〇两百千万亿", (*range(11), 0, 2, 100, 1000, 10**4, 10**8), strict=True)
)
_ALL_VALUES = _VALUES | _ORDINALS | _CHINESE_VALUES

_DIGIT, _TEN, _PART = ("(?:" + "|".join(words) + ")" for words in (SMALL_NUMBERS[:10], TENS, _PARTS))
_TWO_DIGITS = rf"(?:{_TEN}(?:[- ]{_DIGIT}\b)?|{_SMALL.replace(' ', '|')})\b"
_THREE_DIGITS = (
    rf"(?:{_TWO_DIGITS}[- ])?hundred\b(?:(?: and)? {_TWO_DIGITS}(?![- ](?:hundred|{_PART}s)))?|{_TWO_DIGITS}"
)
_SCALE = r"(?:thousand|million|billion|dozen)\b"
_CARDINAL = (
    rf"(?:{_THREE_DIGITS}|{_SCALE})(?:(?:[- ]{_SCALE}|(?:(?<=sand)|(?<=lion))(?:,| and)? (?:{_THREE_DIGITS}))){{0,6}}"
)
_ENGLISH = re.compile(
    rf"\b(?P<minus>negative )?(?:(?P<ordinal>(?:{_TEN}[- ](?=\w+(?:st|nd|rd|th)\b))?(?:{'|'.join(_ORDINALS)}))"
    rf"|(?:(?P<whole>{_CARDINAL}) and )?(?P<top>{_CARDINAL}|(?<=and )an?)(?:-| (?!quarters? (?!of)))(?P<part>{_PART})s?"
    rf"|(?P<count>{_CARDINAL})(?: point(?P<decimals>(?: {_DIGIT}\b)+))?|(?P<word>twice|half(?: a dozen)?))"
    r"\b(?P<percent> per ?cent\b)?",
    re.IGNORECASE | re.ASCII,
)
_NUMBER_WORD = re.compile("|".join({word[:4] for word in (*_VALUES, *_ORDINALS, "twice", "half")}))
_NO_NUMBER = re.compile(
    r"(?i)\b(?:(?:the|each|no|which|this|that|any|every) one\b(?![- ](?:hundred|thousand|half))|one (?:of|another)\b"
    r"|one-to-one|(?:a|the) zero|zero of|(?:per|a|one|each|every|\d+)[- ]second|(?<!ty[- ])first"
    r"|(?:nearest |to the )(?:(?:ten|hundred)[- ])?(?:(?:ten|hundred|thousand|million)(?:th)?)\b(?! power| term)"
    r"|(?:ten|hundred)[- ](?:thousand|million)(?:th)?s)"
)
_WORDS = {"twice": "2", "half": "1/2", "half a dozen": "6"}

_NUMERAL = "(?:[零〇一二两三四五六七八九十](?:[零〇一二两三四五六七八九十百万亿]|千(?![克米瓦]))*+)"
_CHINESE = re.compile(
    rf"(?P<minus>负)?(?:(?:(?P<whole>{_NUMERAL})又)?(?P<part>{_NUMERAL}|[百千])分之(?P<top>{_NUMERAL})|(?P<half>一半)"
    rf"|(?P<count>{_NUMERAL})(?:点(?P<decimals>[零一二三四五六七八九]+))?)"
)
_IN_A_TERM = re.compile(
    "[角边棱面点元维视心线舍入则字根]|象限|次(?!方(?!程))[函方项根多曲]|项式|分[重必]|年级|(?<=十)分?位"
)
_COUNTS = re.compile(
    r"(?:[加减乘除负第]|加上|减去|[乘除]以|[等大小]于)#(?![个条点次])|#(?:倍|位数|[加减乘除]|的[平立]方|次方(?!程))"
    r"|(?:[期存取为]|存了)#年(?!级)"
)

# A price's share after a discount, or a harvest's in tenths: 八五折 and 8.5折 are 85%, and 二成 is 20%.
_TENTHS = re.compile(
    r"(?<![0-9.十])(?:([1-9一二三四五六七八九])\.?([1-9一二三四五六七八九])?折(?!叠)|([1-9一二两三四五六七八九])成([一二三四五六七八九])?(?![人本绩员活品立为]))"
)
_AFTER_DIGITS = re.compile(
    rf"(?P<over>/[0-9]+(?![/.]?[0-9]))|(?P<sign>°|!(?=[?.,]| [a-z]|[的有末]))| (?P<scale>{_SCALE}|hundred\b)"
)


def numbers_in(prose: str) -> list[Found]:
    """In reading order."""
    found: list[Found] = []
    for tex, span in sorted(
        [*_in_tenths(prose), *_in_digits(prose), *_in_english(prose), *_in_chinese(prose)], key=lambda each: each[1][0]
    ):
        if not found or span[0] >= found[-1][1][1]:
            found.append((tex, span))
    return found


def _in_tenths(prose: str) -> Iterator[Found]:
    for match in () if prose.isascii() else _TENTHS.finditer(prose):
        digits = [str(_CHINESE_VALUES.get(digit, digit)) for digit in match.groups() if digit]
        yield rf"{''.join(digits):0<2}\%", match.span()


def _in_digits(prose: str) -> Iterator[Found]:
    """As it is written, since its value alone would make 18/24 read as 3/4."""
    for number in locate_quantities(prose) if re.search(r"[\d¼-¾⅐-⅞]", prose) else ():
        written, end = fold_formula(prose[number.start : number.end]).replace("−", "-"), number.end
        digits = re.findall(r"[0-9]*\.?[0-9]+", re.sub(r",|\{,\}", "", written)) or [str(abs(number.value))]
        digits[-2:] = digits[-2:][:: -1 if re.search("[0-9]分之", written) else 1]
        tex = "-" * written.startswith("-") + _written(*digits[-3:])
        if number.kind == "percent":
            tex = f"{tex}/1000" if "‰" in written else rf"({tex})\%" if "/" in tex else rf"{tex}\%"
        elif (
            len(digits) == 1
            and prose[number.start - 1 : number.start] != "/"
            and (more := _AFTER_DIGITS.match(prose, end))
        ):
            tex, end = str(number.value * _SCALES[more["scale"]]) if more["scale"] else tex + more[0], more.end()
        yield tex.replace("°", r"^\circ"), (number.start, end)


def _written(*terms: object) -> str:
    """A whole number, a fraction or a mixed number."""
    return ("{}", "{}/{}", r"{}\frac{{{}}}{{{}}}")[len(terms) - 1].format(*terms)


def _in_english(prose: str) -> Iterator[Found]:
    if not _NUMBER_WORD.search(prose.lower()):
        return
    for match in _ENGLISH.finditer(_NO_NUMBER.sub(lambda words: "#" * len(words[0]), prose)):
        said = {name: re.findall("[a-z]+", words.lower()) for name, words in match.groupdict("").items()}
        part = _PARTS[said["part"][0]] if said["part"] else 0
        tex = _WORDS.get(" ".join(said["word"])) or _spoken(said | {"count": said["count"] or said["ordinal"]}, part)
        yield (rf"({tex})\%" if "/" in tex else rf"{tex}\%") if said["percent"] else tex, match.span()


def _in_chinese(prose: str) -> Iterator[Found]:
    """A lone 一, 二 or 两 is mostly an article or part of a term, so it counts only in arithmetic or a loan."""
    for match in () if prose.isascii() else _CHINESE.finditer(prose):
        said = {name: list(words) for name, words in match.groupdict("").items()}
        around = f"{prose[max(match.start() - 2, 0) : match.start()]}#{prose[match.end() : match.end() + 3]}"
        is_article = match[0] == "一" and re.search("第#|#年", around)
        is_vague = match[0] in "一二两零" and (is_article or not _COUNTS.search(around))
        is_no_numeral = re.search("[一二两三四五六七八九]{2}", match["count"] or "")
        if said["half"] or match["part"] == "百":
            yield "1/2" if said["half"] else rf"{'-' * len(said['minus'])}{_value(said['top'])}\%", match.span()
        elif said["part"] or not (is_vague or is_no_numeral or _IN_A_TERM.match(prose, match.end())):
            yield _spoken(said, _value(said["part"]) if said["part"] else 0), match.span()


def _spoken(said: dict[str, list[str]], part: int) -> str:
    sign = "-" * len(said["minus"])
    if said["part"]:
        return sign + _written(*map(_value, filter(None, (said["whole"], said["top"]))), part)
    decimals = "".join(str(_ALL_VALUES[digit]) for digit in said["decimals"])
    return f"{sign}{_value(said['count'])}{'.' * bool(decimals)}{decimals}"


def _value(words: list[str]) -> int:
    """In both languages a scale multiplies the smaller amounts just before it, and the rest add up."""
    amounts: list[int] = []
    for word in words:
        value = _ALL_VALUES.get(word, int(word != "and"))
        if value >= 100 or word in ("十", "dozen"):
            count = 0
            while amounts and (amounts[-1] < value or word == "dozen"):
                count += amounts.pop()
            value *= count or 1
        amounts.append(value)
    is_clipped = len(words) > 2 and words[-2] in ("百", "千", "万") and amounts[-1] < 10  # 一百二 is 120.
    return sum(amounts) + (amounts[-1] * (_ALL_VALUES[words[-2]] // 10 - 1) if is_clipped else 0)
