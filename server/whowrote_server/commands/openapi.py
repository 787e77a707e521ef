import json


def openapi() -> None:
    """Print the API's OpenAPI document."""
    from whowrote_server.api.openapi import document

    print(json.dumps(document(), indent=2))
