import pytest
from hypothesis import given
from hypothesis import strategies as st

from chatfleet.chat import clean, parse_amount, parse_square, plain_word, split_command, square_name


@pytest.mark.parametrize(
    "typed",
    [
        *("b7", "B7", "B 7", "b-7", "b - 7", "b–7", "b,7", "b.7", "b_7", "b:7", "b07", "7b", "7 B", "at b7"),
        *("b7.", "B7!", "(b7)", "“b7”", "b7 lol", "b 7 lol", "b7 c8", "b7🔥", "b7 8"),
        *("Ｂ７", "𝐁𝟕", "В7", "в7", "Β7", "🅱️7️⃣", "b\u00a07", "b\u200b7", "b7 \u034f", "b7\U000e0000", "b٧"),
    ],
)
def test_a_square_however_it_is_typed(typed):
    assert parse_square(clean(typed)) == (1, 6)


@pytest.mark.parametrize("typed", ["", "b", "7", "bb7", "lol b7", "b7c", "b77777", "💥"])
def test_what_is_no_square(typed):
    assert parse_square(typed) is None


@given(st.integers(0, 25), st.integers(0, 98))
def test_a_square_s_name_reads_back(row, column):
    assert parse_square(square_name((row, column))) == (row, column)


@pytest.mark.parametrize(
    "typed",
    ["!fire b7", "! Fire b7", "!FIRE  b7", "！fire b7", "!fire, b7", "!fire:b7", "!fire.b7", "\u200e!fire b7 \u034f"],
)
def test_a_command_however_it_is_typed(typed):
    assert split_command(clean(typed), "!") == ("fire", "b7")


@pytest.mark.parametrize(
    ("typed", "amount"),
    [("50", 50), ("+50", 50), ("1,000", 1000), ("1.000", 1000), ("1'000'000", 10**6), ("５０", 50), ("50.", 50)],
)
def test_amounts(typed, amount):
    assert parse_amount(typed) == amount


@pytest.mark.parametrize(
    "typed", ["-5", "1.5", "0.500", "1,000.000", "1e3", "5²", "½", "nan", "", "9" * 13, "9" * 5000]
)
def test_what_is_no_amount(typed):
    assert parse_amount(typed) is None


def test_a_keyword_needs_no_accents():
    assert [plain_word(word) for word in ("Cofradía", "(GIÙ)", "ｒｅｄ!")] == ["cofradia", "giu", "red"]


def test_cleaning_keeps_joined_emoji():
    assert clean("ahoy 🏴\u200d☠️ a\u200db") == "ahoy 🏴\u200d☠️ ab"


@given(st.text(st.characters(), max_size=60))
def test_clean_text_is_one_encodable_line_and_parses_without_raising(text):
    cleaned = clean(text)
    assert cleaned.encode().decode().splitlines() in ([cleaned], [])
    assert clean(cleaned) == cleaned
    parse_square(cleaned), parse_amount(cleaned), split_command(cleaned, "!")
