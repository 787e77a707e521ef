import typer

from whowrote_server.commands.tables import takes
from whowrote_server.settings import Settings
from whowrote_server.terminal import out, printable


@takes(Settings)
def doctor(settings: Settings) -> None:
    from whowrote_server.teams.checkup import examine

    healthy = True
    for subject, passed, finding in examine(settings):
        out.print("ok " if passed else "FIX", style="green" if passed else "bold red", end="  ")
        out.print(printable(f"{subject:10} {finding}"))
        healthy &= passed
    raise typer.Exit(0 if healthy else 1)
