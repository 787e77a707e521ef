from typing import Annotated

import typer

from whowrote_server.teams.keys import Keys
from whowrote_server.terminal import err, out

app = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Manage keys. Changes need no restart."
)

Name = Annotated[str, typer.Argument(help="Who the key is for, such as a user name.")]


@app.command()
def add(name: Name) -> None:
    """Make a key and print it. It is shown only this once."""
    print(Keys().add(name))
    err.print(f"Give this key to {name} now: only its hash is kept.")


@app.command("list")
def list_keys() -> None:
    """Show who has a key, and since when."""
    keys = Keys().current()
    if not keys:
        err.print("There are no keys. Make one with: whowrote keys add NAME")
    width = max((len(key.name) for key in keys), default=0)
    for key in keys:
        out.print(f"{key.name:{width}}  {key.created}")


@app.command()
def revoke(name: Name) -> None:
    """Stop a key from working."""
    keys = Keys()
    keys.revoke(name)
    err.print(f"Revoked the key of {name}.")
    if not keys.current():
        err.print(
            "That was the last key, so the server now refuses everyone."
            f" To go without keys on loopback, delete {keys.path} and restart it."
        )
