import json
from pathlib import Path

import platformdirs
import pytest

from sidecar import __version__
from sidecar.server.downloads import foundry_folders
from sidecar.wire.errors import RequestError


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No system's real Foundry folder is touched."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name, appauthor: tmp_path / "usual" / name)
    monkeypatch.delenv("FOUNDRY_VTT_DATA_PATH", raising=False)
    return tmp_path / "home"


def user_data(path):
    (path / "Data" / "worlds").mkdir(parents=True)
    return path


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def paths():
    return [Path(one["path"]) for one in foundry_folders.found()]


def test_the_usual_place_is_found_and_followed_to_where_the_data_was_moved(tmp_path, home, monkeypatch):
    assert paths() == []
    usual = user_data(tmp_path / "usual" / "FoundryVTT")
    (usual / "Config").mkdir()
    moved = user_data(tmp_path / "Spiele ü")
    for options, expected in [
        ("{", usual),
        ('{"dataPath": null}', usual),
        (json.dumps({"dataPath": str(tmp_path / "unplugged")}), usual),
        ("\ufeff" + json.dumps({"dataPath": str(moved)}), moved),
    ]:
        (usual / "Config" / "options.json").write_text(options, "utf-8")
        assert paths() == [expected]
    monkeypatch.setenv("FOUNDRY_VTT_DATA_PATH", str(moved))
    node = user_data(home / "foundrydata")
    assert paths() == [moved, node]


@pytest.mark.parametrize("text", ["{}", ' "{}" \r\n', "{}/Data/", "{}/Data/modules", "~/games", "$HOME/games"])
def test_a_folder_as_people_type_it(home, text):
    folder = user_data(home / "games")
    assert foundry_folders.typed(text.format(folder)) == folder


def test_another_programs_folder_of_modules_is_not_foundrys(tmp_path):
    (tmp_path / "shop" / "modules").mkdir(parents=True)
    with pytest.raises(RequestError, match="not a Foundry user data folder"):
        foundry_folders.typed(str(tmp_path / "shop"))


@pytest.mark.parametrize("name", ["copy", "Games '", "a$HOME"])
def test_the_folder_named_is_the_one_meant_though_it_is_a_copy_or_oddly_named(tmp_path, name):
    original, folder = user_data(tmp_path / "original"), user_data(tmp_path / name)
    (folder / "Config").mkdir()
    (folder / "Config" / "options.json").write_text(json.dumps({"dataPath": str(original)}))
    assert foundry_folders.typed(str(folder)) == folder


@pytest.mark.parametrize("text", ["{}", "{}/loop", "{}/nothing", "~nobody-of-that-name", "a\0b", "x" * 4000])
def test_a_folder_that_is_not_foundrys_is_named(tmp_path, text):
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    with pytest.raises(RequestError, match="is not a Foundry user data folder"):
        foundry_folders.typed(text.format(tmp_path))


@pytest.mark.asyncio
async def test_a_copy_that_was_installed_to_is_listed_as_itself(house, tmp_path):
    original, copy = user_data(tmp_path / "original"), user_data(tmp_path / "copy")
    (copy / "Config").mkdir()
    (copy / "Config" / "options.json").write_text(json.dumps({"dataPath": str(original)}))
    [listed] = (await house.seat(None).send("foundry.install", folder=str(copy)))["folders"]
    assert (listed["path"], listed["current"]) == (str(copy), True)


@pytest.mark.asyncio
async def test_installing_updating_and_remembering_the_folder(house, tmp_path):
    folder, gm = user_data(tmp_path / "elsewhere"), house.seat(None)
    module = folder / "Data" / "modules" / "melee-sidecar"
    assert (await gm.send("foundry.find", folder=str(folder)))["folders"][0]["installed"] is None
    current = [{"path": str(folder), "installed": __version__, "current": True}]
    assert (await gm.send("foundry.install", folder=str(folder)))["folders"] == current
    whole = contents(folder)

    (module / "foundry" / "main.js").write_text("older")
    (module / "left-over.js").touch()
    house.restart()
    assert (await gm.send("foundry.find"))["folders"] == [current[0] | {"current": False}]
    assert (await gm.send("foundry.install", folder=str(folder)))["folders"] == current
    assert contents(folder) == whole


@pytest.mark.parametrize(("step", "failing"), [("write_bytes", 5), ("rename", 1), ("rename", 2)])
def test_a_failed_update_leaves_the_old_module_whole(tmp_path, monkeypatch, step, failing):
    folder, real, calls = user_data(tmp_path / "foundry"), getattr(Path, step), []
    (foundry_folders.install(folder) / "foundry" / "main.js").write_text("older")
    before = contents(folder)

    def unreliable(*arguments):
        calls.append(arguments)
        if len(calls) == failing:
            raise PermissionError(13, "Access is denied")
        return real(*arguments)

    monkeypatch.setattr(Path, step, unreliable)
    with pytest.raises(RequestError, match="Access is denied"):
        foundry_folders.install(folder)
    assert contents(folder) == before


def test_a_linked_module_is_replaced_and_what_it_led_to_is_left(tmp_path):
    folder, checkout = user_data(tmp_path / "foundry"), tmp_path / "checkout"
    checkout.mkdir()
    (checkout / "main.js").write_text("mine")
    (folder / "Data" / "modules").mkdir()
    (folder / "Data" / "modules" / "melee-sidecar").symlink_to(checkout)
    module = foundry_folders.install(folder)
    assert list(module.parent.iterdir()) == [module] and not module.is_symlink()
    assert contents(checkout) == {Path("main.js"): b"mine"}
