"""Groups, as a number or a roster such as `4 orcs ac6, Boris ac2 ally`; and a target among them."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches

from bot.parsing.armour import IN_A_ROSTER, read_ac
from bot.parsing.text import LONGEST_NAME, folded, listed, read_name, tidy
from bot.wording import Words
from bot.wording.text import number
from rules.fire import name_key
from rules.refusal import Refusal
from rules.shooting.group import Fighter, Group, Member, crowd, enemies, headcount, with_target

MOST_FIGHTERS = 10_000
MOST_ENTRIES = 50

_ALLY = (
    r"all(?:y|ies|ied)|friend(?:s|ly)?|союзн(?:ик(?:|а|и|ов)|иц[аы]?|ый)|друг|друга|друзья|друзей|подруга"
    r"|сво(?:й|я|и|их)|наш(?:|а|и|их)"
)
_ENEMY = r"enem(?:y|ies)|враг(?:|а|и|ов)"
_CLAUSES = {
    "side": re.compile(rf"(?:^| )({_ALLY})$|^({_ALLY}):?(?: |$)", re.IGNORECASE),
    "ac": re.compile(rf"(?:^| )({IN_A_ROSTER.replace('[+-]', '[+−–—-]')})$", re.IGNORECASE),
    "times": re.compile(r"(?:(?:^| )[xх*]| ?×) ?([0-9]{1,9})$|^([0-9]{1,9}) ?[x×х*](?: |$)", re.IGNORECASE),
    "count": re.compile(r"^([0-9]{1,9})(?: |$)"),
}
# What is left must be a name and nothing else: a stray figure or keyword may have been meant otherwise.
_LEFTOVER = re.compile(
    rf"(?:^| )(?:[+−–—-]?\d|(?:[xх*]|a?ac|в?кз|кд|ас)[:=]?[+−–—-]?\d|(?:{_ALLY}|a?ac|в?кз|кд)(?: |:|$))|×|(?<!\])\(",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"(?<!\])\(([^()]*)\)")  # `orc (AC 6)`, but not the name `[a](b)`
_TWO_ENTRIES = re.compile(r"[+&]| (?:and|or|plus|with|vs|и|или|плюс|с|со|против) ", re.IGNORECASE)
_COUNT_IN_WORDS = re.compile(
    r"(?:two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|(?:a )?(?:dozen|hundred|couple)"
    r"|дв(?:а|е|ое)|тр(?:и|ое)|четыре|четверо|(?:пят|шест|сем|восем|девят|десят|двадцат)(?:ь|еро)"
    r"|сто|пара|дюжина)(?: |$)",
    re.IGNORECASE,
)
_ENDINGS = re.compile(r"(?:ies|es|s|y|e|ов|ев|ей|[аяыиеоьй])$")


def read_group(text: str, saved: Mapping[str, Group] = {}, removed: Collection[str] = ()) -> Group:
    """A group from a bare number, or from a list in which a `saved` roster's name stands for its members."""
    typed, names = tidy(text), {name_key(name): name for name in saved}
    if name_key(typed) in names:
        return saved[names[name_key(typed)]]
    if name_key(typed) in map(name_key, removed):
        raise Refusal("roster-unknown", text=text, names=", ".join(saved) or "—")
    if re.fullmatch(r"[^\d,;]+", typed) and (alike := get_close_matches(name_key(typed), names, 1, 0.8)):
        raise Refusal("roster-misspelt", text=text, name=names[alike[0]])
    if re.fullmatch(r"[0-9]{1,12}", typed):
        group = crowd(int(typed))
    else:
        entries = listed(text)
        if not entries or re.search(r"(?:^|[,;] ?)[0-9]+,[0-9]", typed):
            raise Refusal("group", text=text)
        if len(entries) > MOST_ENTRIES:
            raise Refusal("roster-limit", count=len(entries), limit=MOST_ENTRIES)
        pairs = [
            (entry, member)
            for entry in entries
            for member in (
                saved[names[name_key(entry)]] if name_key(entry) in names else [_read_member(entry)]
            )
        ]
        group = tuple(member for _, member in pairs)
        _check_entries([entry for entry, _ in pairs], group)
    if headcount(group) > MOST_FIGHTERS:
        raise Refusal("group-limit", text=text, limit=MOST_FIGHTERS)
    return group


def write_group(group: Group, say: Words) -> str:
    """The group as a card shows it, which reads back the same."""
    if group == crowd(headcount(group)):
        return str(headcount(group))
    return ", ".join(write_member(member, say) for member in group)


def write_member(member: Member, say: Words) -> str:
    """A member as it would be typed."""
    if not member.name:
        ally = member.side == "ally"
        parts = [
            say("roster-allies" if ally else "roster-enemies", count=member.count, digits=str(member.count))
        ]
    elif member.plural:
        parts = [f"{member.count} {member.name}"]
    else:
        parts = [member.name if member.count == 1 else f"{member.name} ×{member.count}"]
    if member.ac is not None:
        parts.append(say("ac", ac=number(member.ac)))
    return " ".join([*parts, say("ally")] if member.name and member.side == "ally" else parts)


def read_target(text: str, group: Group) -> Fighter:
    """One of the enemies, by name and perhaps by number: `orc`, `orc 2`, or just `2` among the nameless."""
    foes, typed = enemies(with_target(group)), folded(text)
    numbered = re.fullmatch(r"(.*?) ?[#№]? ?([0-9]{1,9})", typed)
    readings = [(typed, None), *([(numbered[1], int(numbered[2]))] if numbered else [])]
    for name, nth in readings:
        if member := _called(name, foes):
            if nth is not None and not 1 <= nth <= member.count:
                raise Refusal("target-number", text=text, count=member.count)
            return Fighter(member, nth or int(member.count == 1))
        if _called(name, group):
            raise Refusal("target-ally", text=text)
    names = ", ".join(member.name for member in foes if member.name)
    raise (
        Refusal("target-unknown", text=text, names=names) if names else Refusal("target-nameless", text=text)
    )


def _called(name: str, members: Group) -> Member | None:
    """An exact name; failing that, "orc" for "4 orcs". A single person's name is never stretched."""
    exact = [member for member in members if folded(member.name) == name]
    stem = _stem(name)
    alike = [member for member in members if member.count > 1 and _stem(folded(member.name)) == stem]
    found = exact or (alike if name else [])
    return found[0] if len(found) == 1 else None


def _stem(name: str) -> str:
    return " ".join(_ENDINGS.sub("", word) for word in name.split())


def _read_member(entry: str) -> Member:
    if len(entry) > 3 * LONGEST_NAME:
        raise Refusal("name-too-long", text=entry, limit=LONGEST_NAME)
    rest, said = tidy(_ASIDE.sub(r" \1 ", entry)), dict[str, str]()
    while clause := next(((k, m) for k, pattern in _CLAUSES.items() if (m := pattern.search(rest))), None):
        kind, found = clause
        if kind in said:
            raise Refusal("roster-entry", text=entry)
        said[kind] = found[found.lastindex or 0]
        rest = (rest[: found.start()] + rest[found.end() :]).strip()
    if _TWO_ENTRIES.search(rest):
        raise Refusal("roster-and", text=entry)
    if _COUNT_IN_WORDS.match(rest):
        raise Refusal("roster-digits", text=entry)
    count = int(said.get("count") or said.get("times") or 1)
    nameless = not rest and said.keys() <= {"ac"}
    if nameless or count == 0 or _LEFTOVER.search(rest) or {"count", "times"} <= said.keys():
        raise Refusal("roster-entry", text=entry)
    if any(word in rest.split() for aside in _ASIDE.findall(entry) for word in aside.split()):
        raise Refusal("roster-entry", text=entry)
    name = "" if not rest or re.fullmatch(_ENEMY, rest, re.IGNORECASE) else read_name(rest)
    ac = read_ac(said["ac"]) if "ac" in said else None
    plural = bool(name) and count > 1 and "count" in said
    return Member(name, count, ac, "ally" if "side" in said else "enemy", plural)


def _check_entries(entries: list[str], group: Group) -> None:
    seen = set()
    for index, (entry, member) in enumerate(zip(entries, group, strict=True)):
        identity = folded(member.name) or (member.side, member.ac)
        if identity in seen:
            raise Refusal("roster-twice", text=entry)
        seen.add(identity)
        # "Boris, ally" is one friend with a comma too many, or an enemy and a friend.
        lone_word = not member.name and member.side == "ally" and not entry[0].isdigit()
        if lone_word and index and group[index - 1].side == "enemy" and group[index - 1].count == 1:
            raise Refusal("roster-comma", before=entries[index - 1], text=entry)
