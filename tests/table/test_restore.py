"""A GM takes their fights to a new computer with nothing but the start page."""

import shutil

from playwright.sync_api import expect

from tests.chromium import TUTORIAL, serious_faults
from tests.process import Sidecar
from tests.table.seat import hero


def test_the_file_that_one_page_downloads_restores_on_another(tmp_path, sit):
    (tmp_path / "old" / "packs").mkdir(parents=True)
    shutil.copy(TUTORIAL, tmp_path / "old" / "packs")
    old, new = Sidecar(tmp_path / "old"), Sidecar(tmp_path / "new")
    try:
        for sidecar, title, rules in ((old, "The crypt", {"shield_bash": {}}), (new, "A trial", {})):
            with sidecar.client(title) as wire:
                wire.send("scene.sync", tokens=[hero("mer", [1, 1])], title=title, rules=rules)
        gm = sit(old.link)
        with gm.page.expect_download() as download:
            gm.button("Back up").click()
        download.value.save_as(file := tmp_path / download.value.suggested_filename)
        (cut := tmp_path / "cut.backup").write_bytes(file.read_bytes()[:-20])

        gm.page.goto(new.link)
        fights, question = gm.page.get_by_role("region", name="Your fights"), gm.page.get_by_role("alertdialog")
        choose = fights.get_by_label("Restore").set_input_files
        choose(cut)
        expect(gm.messages).to_contain_text("damaged or cut short. Nothing was restored")
        choose(file)
        gm.button("Cancel").click()
        gm.rest()
        choose(file)
        expect(question).to_contain_text("It replaces the 1 fight here now")
        expect(question.get_by_role("listitem")).to_have_text("shield_bash.py")
        assert serious_faults(gm.page, ".restoring") == []
        question.get_by_role("checkbox").check()
        gm.button("Restore this backup").click()
        expect(gm.messages).to_contain_text(f"Restored 1 fight from {file.name}")
        expect(fights.get_by_role("link")).to_have_text(["The crypt"])
        with new.client("The crypt") as wire:
            assert "shield_bash" in wire.send("state.get")["state"]["rules"]
    finally:
        old.kill()
        new.kill()
