"""Where the server listens, and how phones find it."""

import errno
import re
import socket
import sys
from contextlib import suppress

import ifaddr

from igroskaz.refusal import Refusal

EVERYWHERE = {"0.0.0.0", "::", ""}
BACKLOG = 1024
OPEN_FILES = 10_240  # The most that macOS grants.
# Phones cannot reach the adapters of containers, virtual machines and VPNs.
VIRTUAL = re.compile(r"docker|^br-|veth|virbr|vbox|vmnet|vmware|virtual|tun|tap|^wg|vpn|^zt", re.I)


def listen(host: str, ports: range) -> socket.socket:
    """A socket on the first of these ports that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                reason = error.strerror or error
                raise Refusal("cannot_listen", host=host, port=port, reason=reason) from None
        else:
            # Connections inherit this; without it every small answer waits 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Refusal("port_busy", port=ports[0])


def allow_many_connections() -> None:
    """Each phone and each open room is a file, and macOS starts a program with only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))


def address(host: str, port: int, scheme: str = "http") -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}"


def on_the_local_network() -> str:
    """This machine's address on its Wi-Fi, even when that Wi-Fi leads to no internet."""
    found = [
        (bool(VIRTUAL.search(adapter.nice_name)), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return min(found)[-1] if found else "127.0.0.1"
