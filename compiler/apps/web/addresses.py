"""Where the server listens, and the addresses by which it is reached."""

import socket
from dataclasses import dataclass
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr

LOOPBACK = "127.0.0.1"
_USUAL_PORTS = {"http": 80, "https": 443}
# These lead to virtual machines, where no friend is.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "virtualbox", "hyper-v", "wsl")


@dataclass(frozen=True)
class Addresses:
    port: int
    # This machine's on its networks, likeliest first. Empty unless it listens there.
    lan: tuple[str, ...] = ()
    # The origins of tunnels that lead here.
    public: tuple[str, ...] = ()

    @property
    def own(self) -> list[str]:
        return [self._origin(LOOPBACK), self._origin("localhost")]

    @property
    def for_guests(self) -> list[str]:
        return [*self.public, *map(self._origin, self.lan)]

    def link(self, path: str) -> str:
        return [*self.for_guests, *self.own][0] + path

    def _origin(self, host: str) -> str:
        return origin_of(f"http://{host}:{self.port}")


def origin_of(url: str) -> str:
    """As a browser would send it. Raises ValueError unless `url` is a site's root."""
    parts = urlsplit(url if "//" in url else f"http://{url}")
    more = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    if parts.scheme not in _USUAL_PORTS or not parts.hostname or more:
        raise ValueError(url)
    host = parts.hostname
    host = f"[{host}]" if ":" in host else host.encode("idna").decode("ascii")
    port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{host}{port}"


def lan_addresses() -> tuple[str, ...]:
    """From the list of interfaces. Nothing is sent anywhere."""
    ranks = {}
    for adapter in ifaddr.get_adapters():
        is_virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for address in (IPv4Address(one.ip) for one in adapter.ips if one.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                is_home = str(address).startswith("192.168.")
                ranks[str(address)] = (is_virtual, not is_home, not address.is_private)
    return tuple(sorted(ranks, key=ranks.__getitem__))


def listen(port: int, lan: bool = False) -> socket.socket:
    listener = socket.create_server(("0.0.0.0" if lan else LOOPBACK, port))
    # Connections inherit it. Without it, the second of two small messages waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
