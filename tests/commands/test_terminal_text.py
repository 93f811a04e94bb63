"""What is printed cannot drive a terminal, and is otherwise as it came."""

from bmcp.text import printable


def test_controls_are_spelt_out_and_spaces_of_every_kind_are_kept():
    assert printable("\x1b[2J\u202e\u2028") == r"\x1b[2J\u202e\u2028"
    spaced = "1\u202f234\u00a0€\u3000."
    assert printable(spaced) == spaced
