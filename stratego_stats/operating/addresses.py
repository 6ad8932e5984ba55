"""Under which address phones on the home network can reach this computer."""

import ipaddress

import ifaddr
from django.conf import settings

EVERY_ADDRESS = ("0.0.0.0", "::")  # noqa: S104
_VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "wg"),  # Linux
    *("bridge", "utun", "vnic"),  # macOS
    *("Hyper-V", "VirtualBox", "VMware", "TAP-", "WireGuard", "Tailscale"),  # Windows
)


def addresses_to_offer() -> list[str]:
    """For a server that listens on every address."""
    if settings.IN_CONTAINER:  # its own addresses cannot be reached from outside
        return ["localhost"]
    return home_addresses() or ["127.0.0.1"]


def home_addresses() -> list[str]:
    """The likeliest first: a real adapter's, in the range that home routers hand out."""
    found = []
    for adapter in ifaddr.get_adapters():
        for address in (ipaddress.ip_address(str(ip.ip)) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                is_virtual = adapter.nice_name.startswith(_VIRTUAL)
                is_usual = str(address).startswith("192.168.")
                found.append((is_virtual, not is_usual, not address.is_private, str(address)))
    return [address for *_, address in sorted(found)]


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
