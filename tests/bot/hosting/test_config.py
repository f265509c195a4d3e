import re
from pathlib import Path

import pytest

from bot.hosting.config import SETTINGS, read_config
from bot.hosting.logs import redacted
from bot.problem import Problem
from bot.store.address import read_address

EXAMPLE = Path(__file__).parents[3] / ".env.example"


def from_file(tmp_path, content, **environment):
    (tmp_path / ".env").write_bytes(content)
    return read_config(environment, tmp_path / ".env")


def test_the_example_names_every_setting_and_sets_none(tmp_path):
    released = {
        "DISCORD_TOKEN",
        "DATABASE_URL",
        "KEEP_DAYS",
        "SHARD_COUNT",
        "SHARD_IDS",
        "DISCORD_API_URL",
        "DISCORD_GATEWAY_URL",
    }
    assert set(re.findall(r"^(\w+)=", EXAMPLE.read_text(), re.MULTILINE)) == set(SETTINGS) >= released
    assert read_config({}, EXAMPLE) == read_config({}, tmp_path / "none")


@pytest.mark.parametrize(
    "saved",
    [
        *("DISCORD_TOKEN=a.b.c\r\n".encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16")),
        "# Токен\nDISCORD_TOKEN=a.b.c".encode("cp1251"),
        *(
            line.encode()
            for line in (
                'export DISCORD_TOKEN = "a.b.c" # mine',
                "set DISCORD_TOKEN=a.b.c ",
                "discord_token=“a.b.c”",
                "DISCORD_TOKEN=Bot a.b.c",
                "DISCORD_TOKEN=\xa0a.b.c\u200b",
            )
        ),
    ],
)
def test_an_env_file_as_people_save_it(tmp_path, saved):
    assert from_file(tmp_path, saved).token == "a.b.c"


def test_the_environment_outranks_the_file_unless_it_is_empty(tmp_path):
    assert [
        from_file(tmp_path, b"DISCORD_TOKEN=file", DISCORD_TOKEN=given).token for given in ("env", "")
    ] == ["env", "file"]


def test_a_line_that_is_no_setting_is_named_but_not_quoted(tmp_path):
    with pytest.raises(Problem, match="Line 3 ") as caught:
        from_file(tmp_path, b"KEEP_DAYS=3\n\nmy.secret.token")
    assert "secret" not in str(caught.value).replace(str(tmp_path), "")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KEEP_DAYS", "0"),
        ("SHARD_COUNT", "two"),
        ("SHARD_IDS", "0"),
        ("DATABASE_URL", "mysql://u:hunter2@h/d"),
        ("DATABASE_URL", "hunter2"),
        ("DATABASE_URL", "postgres://u:hunter2@h:99999/d"),
        ("DATABASE_URL", "sqlite://"),
        ("DISCORD_API_URL", "localhost"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, name, value):
    with pytest.raises(Problem, match=name) as caught:
        from_file(tmp_path, b"", **{name: value})
    assert "hunter2" not in str(caught.value)


def test_every_fault_is_told_at_once_misspelt_names_included(tmp_path):
    with pytest.raises(Problem, match=r"(?s)did you mean KEEP_DAYS.*DATABASE_URL.*SHARD_COUNT"):
        from_file(tmp_path, b"KEEP_DAY=3\nDATABASE_URL=x\nSHARD_COUNT=x\nEDITOR=vi")


def test_shards(tmp_path):
    assert from_file(tmp_path, b"SHARD_COUNT=8\nSHARD_IDS=0-2, 7").shard_ids == [0, 1, 2, 7]
    with pytest.raises(Problem, match="0 to 7"):
        from_file(tmp_path, b"SHARD_COUNT=8\nSHARD_IDS=8")


@pytest.mark.parametrize(
    "url",
    [
        "postgres://u:p%40ss@h:5433/d?sslmode=require",
        "postgresql+psycopg2://u:p@ss@h:5433/d?sslmode=require&channel_binding=require",
        "jdbc:postgresql://u:p%40ss@h:5433/d?ssl=true&schema=public",
    ],
)
def test_database_urls_as_hosts_hand_them_out(url):
    address = read_address(url)
    assert (
        address.server.render_as_string(hide_password=False)
        == "postgresql://u:p%40ss@h:5433/d?sslmode=require"
    )
    assert redacted(f"{address} p@ss p%40ss", address.passwords) == "PostgreSQL at h/d *** ***"


def test_no_piece_of_an_unescaped_password_passes_for_the_host():
    address = read_address("postgres://u:a@b/c@h/d?user=me@example")
    assert (str(address), address.passwords) == ("PostgreSQL at h/d", ["a@b/c"])


def test_sqlite_on_a_procfile_host_draws_a_warning(tmp_path):
    assert "WIPES" in from_file(tmp_path, b"", DYNO="worker.1").disk_warning
    assert not from_file(tmp_path, b"DATABASE_URL=postgres://h/d", DYNO="worker.1").disk_warning
    assert not from_file(tmp_path, b"").disk_warning
