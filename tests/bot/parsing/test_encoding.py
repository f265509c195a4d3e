"""Files in each encoding that loads, though a map is nothing like the prose that a detector expects."""

import pytest

from bot.maps.reading import read_map
from bot.parsing.encoding import decode
from rules import Refusal

ROOM = "#####\n#.х.#\n#...+\n#####\n"
TEXTS = {
    "only one Cyrillic letter": ROOM,
    "only signs": "#+#\n#^#\n#~#\n",
    "a spreadsheet's": "#,#,#\r\n#,.,+\r\n#,#,#\r\n",
    "titled": "Таверна «Пони»\n#####\n#…+\n#####",
    "JSON": '{"title": "Кухня", "rects": [{"x": 0, "y": 0, "w": 2, "h": 2}]}',
    "settings": "DISCORD_TOKEN=a.b.c\nDATABASE_URL=sqlite:///C:/Users/Иван/strayfire.db\n",
}


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"]
)
def test_a_text_reads_back_the_same(text, encoding):
    assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize(("encoding", "notes"), [("utf-8", []), ("utf-16", []), ("cp1251", ["windows-1251"])])
def test_a_map_whose_only_cyrillic_is_a_letter_like_x_is_lit_there(encoding, notes):
    plan = read_map(ROOM.encode(encoding))
    assert plan.lit == ("C2",)
    assert [note.key for note in plan.notes] == notes


async def test_the_card_says_when_a_map_was_read_as_windows_1251(game, tmp_path):
    file = tmp_path / "map.txt"
    file.write_bytes("Küche, Café\n#####\n#.x.+\n#####\n".encode("cp1252"))
    card = (await game.gm(f"/fire start map:{file}")).text
    assert "read it as Windows-1251" in card
    assert "save it as UTF-8" in card


@pytest.mark.parametrize(
    "data",
    [bytes(1000), b"SQLite format 3\0" + bytes(range(1, 120)), ROOM.encode("utf-16")[:-1]],
    ids=["zeros", "a database", "cut in mid-letter"],
)
def test_what_is_not_text_is_no_map(data):
    with pytest.raises(Refusal, match="map-binary"):
        read_map(data)
