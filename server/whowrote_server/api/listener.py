"""The listening socket. Opening it ourselves turns a taken port into one clear message."""

import errno
import os
import socket
import struct

from whowrote_server.problem import Problem

STALL_SECONDS = 20


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
    except (OSError, UnicodeError):
        raise Problem(f"--host {host} is not an address, or a name that resolves.") from None
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Problem(
                f"Port {port} is in use. Stop the program that has it, or choose another --port."
            ) from None
        cause = os.strerror(error.errno or 0)
        raise Problem(f"Cannot listen on --host {host} --port {port}: {cause}.") from None
    # Connections inherit these. gunicorn's threads would wait for a stalled client for ever.
    for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
        listener.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", STALL_SECONDS, 0))
    return listener


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
