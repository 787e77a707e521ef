from typing import Annotated

import typer

from whowrote_server.teams.keys import Keys
from whowrote_server.terminal import err, out

keys = typer.Typer(no_args_is_help=True, rich_markup_mode=None)

Name = Annotated[str, typer.Argument(help="Who the key is for, such as a user name.")]


@keys.command()
def add(name: Name) -> None:
    """Make a key and print it. It is shown only this once."""
    print(Keys().add(name))
    err.print(f"Give this key to {name} now: only its hash is kept.")


@keys.command("list")
def list_keys() -> None:
    """Show who has a key, and since when."""
    known = Keys().current()
    if not known:
        err.print("There are no keys. Make one with: whowrote keys add NAME")
    width = max((len(key.name) for key in known), default=0)
    for key in known:
        out.print(f"{key.name:{width}}  {key.created}")


@keys.command()
def revoke(name: Name) -> None:
    """Stop a key from working."""
    store = Keys()
    store.revoke(name)
    err.print(f"Revoked the key of {name}.")
    if not store.current():
        err.print(
            "That was the last key, so the server now refuses everyone."
            f" To go without keys on loopback, delete {store.path} and restart it."
        )
