"""The built site on a server, and devices that visit it."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from playing import PHONE
from visiting import BUILD, PAGE


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture(scope="module")
def address():
    """The page's, in a sub-folder of what `python -m http.server` would serve."""
    assert PAGE.exists(), "build the site first, with nox -s site"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=BUILD)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/html/play/"
        server.shutdown()


@pytest.fixture
def device(browser, address):
    """Make a phone with its own storage. It may have no error, and may ask no other host."""
    contexts, errors, requests, sites = [], [], [], ["file:", "blob:"]

    def device(site=None, **options):
        sites.append(site or address.removesuffix("play/"))
        context = browser.new_context(viewport=PHONE, reduced_motion="reduce", **options)
        context.set_default_timeout(60_000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("request", lambda request: requests.append(request.url))
        contexts.append(context)
        return context

    yield device
    for context in contexts:
        context.close()
    assert errors == []
    assert [url for url in requests if not url.startswith(tuple(sites))] == []
