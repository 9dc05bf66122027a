"""A forum's thread, of which only the posts by its first author are the casino's word."""

from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser


class _Forum(NamedTuple):
    """The CSS selectors of one make of forum."""

    post: str
    author: str
    """Within a post."""


_FORUMS = (
    _Forum("article.cPost", ".cAuthorPane_author, .ipsComment_author h3"),  # Invision
    _Forum("article.message--post", ".message-name"),  # XenForo
    _Forum(".crawler-post", ".creator"),  # Discourse
    _Forum("tr:has(> td.poster_info)", "td.poster_info b"),  # Simple Machines, as at Bitcointalk
)


def replies_by_others(tree: LexborHTMLParser) -> set[int]:
    """The `mem_id` of each such post."""
    replies = set()
    for forum in _FORUMS:
        first_author = None
        for post in tree.css(forum.post):
            author = post.css_first(forum.author)
            if author is None:
                continue
            name = author.text().strip()
            first_author = first_author or name
            if name != first_author:
                replies.add(post.mem_id)
    return replies
