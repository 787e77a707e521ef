from whowrote_server.settings import Settings, takes_settings


@takes_settings
def serve(settings: Settings) -> None:
    """Run the server that the extension talks to."""
    from whowrote_server.api.process import Server

    Server(settings).run()
