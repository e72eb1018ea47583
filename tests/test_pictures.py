"""The committed pictures are those that the engine gives today."""

from tools.pictures import PAGES, PICTURES, files


def test_the_pictures_and_their_alt_text_are_up_to_date():
    stale = [path.name for path, text in files().items() if not path.exists() or path.read_text("utf-8") != text]
    assert not stale, "run `make pictures`, and look at what it draws"


def test_each_picture_is_drawn_by_the_program_and_shown_on_a_page():
    pages = "".join(page.read_text("utf-8") for page in PAGES.glob("*.md"))
    assert {path.stem for path in (PAGES / "pictures").iterdir()} == set(PICTURES)
    assert [name for name in PICTURES if f"](pictures/{name}.svg)" not in pages] == []
