"""Where a phone might reach this machine. Asks the operating system, and sends nothing."""

import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr

_HOME = IPv4Network("192.168.0.0/16")
# The adapters of containers, virtual machines and VPNs, which a guest's phone cannot reach.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|lxc|lxd|podman|tap|u?tun|veth|virbr|wg|zt)"
    r"|docker|hyper-v|tailscale|vbox|virtual|vmnet|vpn|wireguard",
    re.IGNORECASE,
)


def lan_addresses() -> dict[str, str]:
    """Return each IPv4 address with the name of its adapter, the likeliest first."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return {}
    found = [
        (IPv4Address(ip.ip), adapter.nice_name)
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda pair: _doubts(*pair))
    return {str(at): name for at, name in found if not (at.is_loopback or at.is_link_local)}


def _doubts(address: IPv4Address, adapter: str) -> tuple[bool, ...]:
    return bool(_VIRTUAL.search(adapter)), not address.is_private, address not in _HOME
