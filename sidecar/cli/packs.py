"""The commands for somebody who writes a pack."""

from pathlib import Path

import click

from sidecar.cli.terminal import as_text, show
from sidecar.engine.play.catalog import NOT_PACKS, spoken
from sidecar.files import PACKAGE
from sidecar.pack import PackError
from sidecar.pack.declaring import NAME
from sidecar.pack.loading import load
from sidecar.wire.presets import BUILT_IN

TEMPLATE = PACKAGE / "cli" / "new_pack.py.txt"
COUNTED = ("restarts", "exact undos", "amended")


@click.command("new-pack")
@click.argument("name")
def new_pack(name: str) -> None:
    """Write NAME.py, a small working pack of house rules to start from."""
    name = name.strip().removesuffix(".py")
    if not NAME.fullmatch(name):
        problem = "use up to 60 lower-case letters, digits, - and _, beginning with a letter, such as high_ground"
        raise click.BadParameter(problem, param_hint="NAME")
    if name in BUILT_IN.packs or name in NOT_PACKS:
        raise click.BadParameter(f'the sidecar already uses "{name}"', param_hint="NAME")
    with Path(f"{name}.py").open("x", encoding="utf-8") as file:
        file.write(TEMPLATE.read_text("utf-8").replace("$name", name).replace("$title", spoken(name)))
    show(
        f"Wrote {name}.py.",
        f"  Check it:  melee-sidecar check-pack {name}.py",
        f"  Use it:    melee-sidecar serve --pack {name}.py, and switch it on in the fight's rules",
    )


@click.command("check-pack")
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--fights", type=click.IntRange(1), default=8, show_default=True, help="How many random fights to play.")
@click.option("--seed", default=0, help="Another number gives other fights.")
def check_pack(file: Path, fights: int, seed: int) -> None:
    """Play a pack at random, with restarts, undos and players' views, and report the first fault."""
    # Here, since it brings in jsonschema, which would slow the start of every other command.
    from sidecar.simulator import pack_check

    try:
        pack = load(file)
        report = pack_check.check_pack(pack, fights, seed)
    except PackError as fault:
        raise click.ClickException(as_text(f"The pack will not load. {fault}")) from None
    if report.fault is None:
        counts = ", ".join(f"{report.tally[what]} {what}" for what in COUNTED)
        show(f'No fault in "{pack.name}": {fights * pack_check.REQUESTS_A_FIGHT} requests, {counts}.')
        show(*(f"Never run, so not checked: {where}. Try more --fights" for where in report.unused))
        return
    out = Path(f"{pack.name}-fault.yaml")
    out.write_text(report.scenario, "utf-8")
    show(*report.scenario.splitlines(), "", f"Reproduce it: melee-sidecar play --pack {file} {out}")
    raise click.ClickException(as_text(report.fault))
