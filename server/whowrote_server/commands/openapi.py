import json


def openapi() -> None:
    from whowrote_server.api.openapi import document

    print(json.dumps(document(), indent=2))
