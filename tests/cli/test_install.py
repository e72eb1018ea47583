"""Installed as a user would, from a git URL and from a wheel, and run far from the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from sidecar.files import PACKAGE


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_the_installed_command_has_its_schemas_examples_table_and_module(tmp_path, route):
    source = tmp_path / "source"
    for name in ("sidecar", "schemas", "module_js"):
        shutil.copytree(PACKAGE.parent / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(PACKAGE.parent / name, source)
    if route == "git":
        git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for step in (["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "-m", "All"]):
            run(*git, *step)
        package = f"git+{source.as_uri()}"
    else:
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, source)
        [package] = tmp_path.glob("*.whl")

    # It borrows our dependencies, so that the test needs no network. Our own .pth files are not read from there.
    venv.create(tmp_path / "env")
    paths = sysconfig.get_paths("venv", {"base": tmp_path / "env"})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    scripts = Path(paths["scripts"])
    run(
        scripts / "python",
        "-m",
        "pip",
        "install",
        "-q",
        "--no-deps",
        "--no-build-isolation",
        "--ignore-installed",
        package,
    )
    shutil.rmtree(source)

    assert "Hobgoblin hits Paladin for 4" in run(scripts / "melee-sidecar", "play", "paladin", cwd=tmp_path)
    options = ["--fights", "2", "--jobs", "2", "--data", "data"]
    assert "The party wins" in run(scripts / "melee-sidecar", "compare", "boss", *options, cwd=tmp_path)
    run(scripts / "melee-sidecar", "module", cwd=tmp_path)
    assert "client/sidecar-client.js" in zipfile.ZipFile(tmp_path / "melee-sidecar.zip").namelist()
    table = run(scripts / "python", "-c", "from sidecar.files import TABLE; print(TABLE)", cwd=tmp_path).strip()
    assert Path(table).is_relative_to(tmp_path) and Path(table, "index.html").is_file()
