import codecs

import pytest

from chatfleet import app
from chatfleet.home import Home
from chatfleet.settings.config import ConfigReader, read_settings_text
from chatfleet.settings.problems import SettingsError
from chatfleet.settings.template import default_settings_text

SAMPLE = '[points]\nname = "écus"\n\n[battleship]\nlevel = "fleet_admiral"\n'


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    return ConfigReader(app.GAMES, Home(tmp_path_factory.mktemp("home")))


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("cp1252"),
        SAMPLE.encode("utf-16"),
        SAMPLE.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + SAMPLE.encode("utf-16-be"),
        SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.replace("\n", "\r").encode(),
        SAMPLE.replace('"écus"', "“écus”").encode(),
        SAMPLE.replace(" = ", "\u00a0=\u00a0").encode(),
        SAMPLE.replace("fleet_admiral", " Fleet Admiral").encode(),
    ],
)
def test_the_file_loads_however_it_was_saved(reader, tmp_path, saved):
    (tmp_path / "s.toml").write_bytes(saved)
    assert reader.parse(read_settings_text(tmp_path / "s.toml")).settings == reader.parse(SAMPLE).settings


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ('[battleship]\n\nlevel = "captian"', 3, 'Did you mean "captain"?'),
        ("[battleship]\nturn_secs = 5", 2, 'Did you mean "turn_seconds"?'),
        ("# x\n[batleship]\nlevel = 1", 2, 'Did you mean "battleship"?'),
        ("[general]\nturn_seconds = 5", 2, "It belongs under [battleship]"),
        ("battleship.turn_seconds = -5", 1, "at least 5"),
        ('[battleship]\nturn_seconds = "soon"', 2, "whole number"),
        ("[battleship]\nmax_battles = true", 2, "whole number"),
        ("[battleship]\nlevel = captain", 2, 'level = "captain"'),
        ("[battleship]\nfree_game = True", 2, "free_game = true"),
        ("[points]\nstarting_balance = 1,000", 2, "plain digits"),
        ('[overlay]\nfolder = "C:\\Users\\me"', 2, "folder = 'C:\\Users\\me'"),
        ("[points]\n[general]\n[points]", 3, "twice"),
        ('[general]\nlanguage = "enn"', 2, 'Did you mean "en"?'),
        ('[general]\ntime_zone = "Mars"', 2, "Europe/Berlin"),
        ('[battleship]\npreset = "custom"\ncustom_size = 5\ncustom_fleet = [5, 5, 5, 5, 5, 2]', 4, "do not fit"),
        ('[battleship]\ncustom_fleet = [\n"carrier",\n"canoe"]', 2, '"canoe" is not one of the classes'),
        ('[battleship.ships.kraken]\nlength = 3\ncolour = "red"', 3, "write a colour"),
        ('[commands.points.top]\nname = "fire"', 1, "!fire would call both"),
        ("[commands.points.tpo]\nenabled = false", 1, 'Did you mean "top"?'),
    ],
)
def test_a_mistake_names_its_line_and_the_likely_fix(reader, text, line, advice):
    with pytest.raises(SettingsError) as caught:
        reader.parse(text)
    assert f"line {line}:" in str(caught.value) and advice in str(caught.value)


def test_an_oversized_file_is_refused(tmp_path):
    (tmp_path / "s.toml").write_text("#" * 1_000_001)
    with pytest.raises(SettingsError, match="1 MB"):
        read_settings_text(tmp_path / "s.toml")


def test_the_commented_file_holds_the_defaults(reader):
    assert reader.parse(default_settings_text(reader.model)).settings == reader.model()


def test_commands_can_be_renamed_ranked_and_switched_off(new_chat):
    changes = {"battleship": {"fire": {"name": "!Shoot", "aliases": []}}, "points": {"points": {"enabled": False}}}
    changes["points"]["top"] = {"rank": "VIP"}
    chat = new_chat(general={"prefix": "?"}, commands=changes)
    assert "?shoot B3" in chat.say("mira", "?battleship").text
    assert [bool(chat.say("mira", text).replies) for text in ("?fire a1", "?f a1", "?points", "?shoot a1")] == [
        0,
        0,
        0,
        1,
    ]
    assert "VIPs" in chat.say("mira", "?top").text


def test_a_longer_prefix_hides_no_command_of_a_shorter_one(new_chat):
    chat = new_chat(battleship={"prefix": "!p"})
    assert "500 points" in chat.say("mira", "！points").text
    assert chat.say("mira", "!Pbattleship").view["battleship"]
