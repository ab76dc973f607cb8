"""Where the server listens, and how phones find it."""

import errno
import re
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress

import ifaddr

from igroskaz.refusal import Refusal

EVERYWHERE = {"0.0.0.0", "::", ""}
BACKLOG = 1024
OPEN_FILES = 10_240  # The most that macOS grants.
# Windows reserves ports for Hyper-V by the hundred, so the second run lies far from the first.
USUAL_PORTS = (*range(8765, 8785), *range(18765, 18770))
LOOPBACKS = ("127.0.0.1", "::1")
TAKEN = (errno.EADDRINUSE, errno.EACCES)  # A reserved port is refused as if by permission.
# Phones cannot reach the adapters of containers, virtual machines and VPNs.
VIRTUAL = re.compile(
    r"docker|^br-|veth|virbr|vbox|vmnet|vmware|vmenet|^vnic|virtual|hyper-v|tun|tap|^wg|wireguard"
    r"|vpn|^ppp|^ipsec|^zt|zerotier|tailscale|hamachi|lynx|warp",
    re.IGNORECASE,
)
HOTSPOT = re.compile(r"wi-?fi direct|hosted network", re.IGNORECASE)  # Windows calls it virtual.
DOCUMENTATION_ADDRESS = ("192.0.2.1", 9)  # No network has it, so the default route leads to it.


def listen(host: str, ports: Sequence[int]) -> socket.socket:
    """A socket on the first of these ports that is free."""
    for port in ports:
        try:
            if host in EVERYWHERE and port:
                _check_loopback(port)
            listener = _bind(host, port)
        except OSError as error:
            if error.errno not in (TAKEN if len(ports) > 1 else TAKEN[:1]):
                reason = error.strerror or error
                raise Refusal("cannot_listen", host=host, port=port, reason=reason) from None
        else:
            # Connections inherit this; without it every small answer waits 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Refusal("port_busy", port=ports[0])


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=BACKLOG)


def _check_loopback(port: int) -> None:
    """A program on loopback would get the table's requests, though we could listen beside it."""
    for host in LOOPBACKS:
        try:
            _bind(host, port).close()
        except OSError as error:
            if error.errno in TAKEN:  # Otherwise this machine has no such address.
                raise


def allow_many_connections() -> None:
    """Each phone and each open room is a file, and macOS starts a program with only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))


def address(host: str, port: int, scheme: str = "http") -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}"


def on_the_local_network() -> list[str]:
    """This machine's addresses, with the one that phones most likely reach first.

    A Wi-Fi that leads to no internet counts too. With no network at all, it is loopback.
    """
    routed = _of_the_default_route()
    found = [
        (_is_virtual(adapter.nice_name), ip.ip != routed, not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return list(dict.fromkeys(rank[-1] for rank in sorted(found))) or [LOOPBACKS[0]]


def _is_virtual(adapter: str) -> bool:
    return bool(VIRTUAL.search(adapter)) and not HOTSPOT.search(adapter)


def _of_the_default_route() -> str | None:
    """Connecting a UDP socket only looks the route up. Nothing is sent."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(DOCUMENTATION_ADDRESS)
        return str(probe.getsockname()[0])
    return None
