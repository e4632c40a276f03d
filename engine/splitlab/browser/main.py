"""What the loader calls as blocks come and go."""

from __future__ import annotations

import gc
from typing import TYPE_CHECKING

from splitlab import heap
from splitlab.browser import paper, site
from splitlab.browser.host import Host, running
from splitlab.browser.owner import Owner
from splitlab.ui.widget import load

if TYPE_CHECKING:
    from typing import Any

heap.collect_seldom()
site.learn_words()
store = load(site.store_module, "open_store")()


def mount(root: Any) -> None:
    site.learn_words()
    host = Host(root, store)
    host.callback(host.start)()
    if store.lasting and [other for other in running if other.store is store] == [host]:
        Owner(host.saving)


def draw_for_paper(root: Any, with_work: bool) -> object:
    """True if the block is printed as it stands, or else a patch for the build's drawing of it.
    None if it has stopped."""
    for host in running:
        if host.root.isSameNode(root):
            return host.callback(host.draw_for_paper)(with_work)
    return None


def offer_print_choice(root: Any) -> None:
    paper.add_choice(root)


def unmount(root: Any) -> None:
    for host in running[:]:
        if host.root.isSameNode(root):
            host.stop()
    if not running:
        heap.collect_seldom()
        gc.collect()  # garbage in Python's heap holds on to the whole page that was left
