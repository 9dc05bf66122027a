"""The name that an address gives its casino."""

from contextlib import suppress
from functools import cache
from urllib.parse import urlsplit

from publicsuffixlist import PublicSuffixList

_HELP_DESKS = {"zendesk", "freshdesk", "helpscoutdocs", "intercom", "gitbook", "medium", "substack", "wordpress"}
"""These serve each customer's pages under the customer's name, as in lantern.zendesk.com."""


def of(url: str) -> str:
    """For fr.lantern.example, "lantern". An IP address, or a host with no dot, is kept whole."""
    host = urlsplit(url).hostname or ""
    with suppress(UnicodeError):  # a browser may copy café.example as xn--caf-dma.example
        host = host.encode("idna").decode("idna")
    domain: str | None = _suffixes().privatesuffix(host)
    if domain is None or host.rpartition(".")[2].isdigit():
        return host
    name = domain.partition(".")[0]
    subdomains = host.rstrip(".").removesuffix(domain).split(".")[:-1]
    if name in _HELP_DESKS and subdomains and subdomains[-1] != "www":
        return subdomains[-1]
    return name


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()
