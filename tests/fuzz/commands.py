"""Chat commands, with their squares and amounts."""

from chatfleet.chat import MAX_AMOUNT, clean, name_key, parse_amount, parse_square, split_command, square_name

SEEDS = [
    text.encode()
    for text in ("!fire b7 \u034f", "！Fire, 7-В", "! fire at 🅱🔟", "!give @mira 1,000", "$coin ５²", "!a 👩\u200d🚀")
]


def check(raw):
    text = clean(raw.decode(errors="surrogateescape"))
    assert text == clean(text), "cleaning again changed it"
    assert len(text.encode().splitlines()) == len(text.splitlines()) <= 1
    if (typed := split_command(text, "!") or split_command(text, "$")) is None:
        return
    if square := parse_square(typed.rest):
        assert 0 <= square[0] < 26 and parse_square(square_name(square)) == square
    for word in typed.rest.split():
        name_key(word).encode()
        if (amount := parse_amount(word)) is not None:
            assert 0 <= amount <= MAX_AMOUNT and parse_amount(f"{amount:,}") == amount
