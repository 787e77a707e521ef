from whowrote_server.commands.tables import takes
from whowrote_server.settings import Settings


@takes(Settings)
def serve(settings: Settings) -> None:
    from whowrote_server.api.process import Server

    Server(settings).run()
