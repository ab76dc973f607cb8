"""`igroskaz`: host the party."""

import argparse
import gc
import ipaddress
import os
import re
import sys
import threading
import webbrowser
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from urllib.parse import quote, urlsplit

from platformdirs import user_data_path

from igroskaz.cli.arguments import add_lang, add_model
from igroskaz.console import BadInput
from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.server import network
from igroskaz.server.network import USUAL_PORTS
from igroskaz.words import say
from models import hub
from voice.errors import SoundError

PORTS = range(2**16)
# With Python's own threshold, a full collection stalls a club's rooms every few seconds.
YOUNG_OBJECTS = 10_000


def configure(parser: argparse.ArgumentParser) -> None:
    add_lang(parser)
    for plugin in PLUGINS.values():
        plugin.deck_command.add_host_flags(parser)
    parser.add_argument("--host", default="0.0.0.0", help="address to listen on; default: all")
    parser.add_argument("--port", type=int, help=f"default: the first free from {USUAL_PORTS[0]}")
    parser.add_argument("--no-browser", action="store_true", help="do not open the table screen")
    parser.add_argument("--mic", metavar="NAME|none", help="a microphone, by part of its name")
    add_model(parser)
    parser.add_argument(
        "--audio", type=Path, metavar="FILE", help="play a recording in place of the microphone"
    )
    parser.add_argument(
        "--data-dir",
        type=Path,
        metavar="DIR",
        default=user_data_path("igroskaz", appauthor=False),
        help="where games are saved; default: %(default)s",
    )
    parser.add_argument("--https", action="store_true", help="so that phones can be microphones")
    parser.add_argument("--cert", type=Path, metavar="FILE", help="your own PEM certificate")
    parser.add_argument("--key", type=Path, metavar="FILE", help="its key, if in another file")
    parser.add_argument(
        "--public-url", metavar="URL", help="where phones find this host, behind a name or a proxy"
    )
    parser.add_argument(
        "--trusted-proxy",
        type=_network,
        action="append",
        metavar="ADDRESS",
        help="believe its X-Forwarded-For; default: this machine's, with --public-url",
    )
    parser.add_argument(
        "--code-prefix", default="", metavar="LETTER", help="begins every room code of this host"
    )


def run(args: argparse.Namespace) -> int:
    if args.port is not None and args.port not in PORTS:
        raise BadInput(f"--port must be from 0 to {PORTS[-1]}, not {args.port}")
    if not re.fullmatch("[A-Za-z0-9]?", args.code_prefix):
        raise BadInput(f"--code-prefix must be one Latin letter or digit, not {args.code_prefix}")
    if args.public_url and not re.fullmatch(r"https?://[\w.:\[\]-]+/?", args.public_url):
        raise BadInput(f"--public-url must look like https://example.org, not {args.public_url}")
    if args.key and not args.cert:
        raise BadInput("--key goes with --cert")
    if args.model and not Path(args.model).is_dir():
        hub.whisper_repo(args.model)  # It refuses a name that no model can have.
    _host(args)
    return 0


def _host(args: argparse.Namespace) -> None:
    from igroskaz.rooms.party import Party
    from igroskaz.server import laptop, serving
    from igroskaz.server.app import Settings, create_app
    from igroskaz.storage.folder import Folder
    from voice.worker.client import WorkerClient

    microphone = _microphone(args)
    network.allow_many_connections()
    ports = USUAL_PORTS if args.port is None else range(args.port, args.port + 1)
    with network.listen(args.host, ports) as listener, closing(Folder(args.data_dir)) as folder:
        decks = {
            name: plugin.deck_command.host_deck(args, folder.path)
            for name, plugin in PLUGINS.items()
        }
        port = listener.getsockname()[1]
        everywhere = args.host in network.EVERYWHERE
        theirs = network.on_the_local_network()[0] if everywhere else args.host
        # Browsers lend their microphone to a page on localhost, and to no other plain page.
        ours = "localhost" if everywhere else args.host
        certificate = _certificate(args, folder.path, [theirs, ours])
        scheme = "https" if certificate else "http"
        address = (args.public_url or network.address(theirs, port, scheme)).rstrip("/")
        own_address = network.address(ours, port, scheme)
        key = os.environ.get("IGROSKAZ_HOST_KEY") or folder.host_key()
        link = f"{own_address}/#key={quote(key, safe='')}"
        loops: dict[str, Callable[[Party], Awaitable[None]]] = {
            "awake": laptop.stay_awake,
            "download": partial(laptop.download_models, model=args.model),
        }
        if everywhere and not args.public_url:
            loops["network"] = partial(
                laptop.follow_network, addresses=partial(_urls, port, scheme)
            )
        settings = Settings(
            key, address, args.lang, microphone, args.audio, args.code_prefix.upper(), decks, loops
        )
        app = create_app(settings, folder, partial(WorkerClient, model=args.model))
        print(say(args.lang, "console.welcome", link=link, address=address), flush=True)
        if certificate and not args.cert:
            print(say(args.lang, "console.certificate"), flush=True)
        _announce_download(args)
        if not args.no_browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        gc.set_threshold(YOUNG_OBJECTS)
        serving.serve(
            app,
            listener,
            ssl_certfile=certificate,
            ssl_keyfile=args.key,
            forwarded_allow_ips=_trusted_proxies(args),
        )


def _network(text: str) -> str:
    try:
        return str(ipaddress.ip_network(text, strict=False))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text} is not an IP address or network") from None


def _trusted_proxies(args: argparse.Namespace) -> list[str] | str:
    local = list(network.LOOPBACKS) if args.public_url else []
    return args.trusted_proxy or os.environ.get("FORWARDED_ALLOW_IPS") or local


def _urls(port: int, scheme: str) -> list[str]:
    return [network.address(host, port, scheme) for host in network.on_the_local_network()]


def _announce_download(args: argparse.Namespace) -> None:
    done, total = hub.progress(hub.needed(args.model))
    if done < total:
        megabytes = (total - done) // hub.MEGABYTE
        print(say(args.lang, "console.models.fetching", megabytes=megabytes), file=sys.stderr)


def _certificate(args: argparse.Namespace, folder: Path, hosts: list[str]) -> Path | None:
    if not (args.https or args.cert):
        return None
    from igroskaz.server import certificate

    if args.public_url:
        hosts = [*hosts, urlsplit(args.public_url).hostname]
    path: Path = args.cert or certificate.local_certificate(folder, hosts)
    certificate.check(path, args.key)
    return path


def _microphone(args: argparse.Namespace) -> str:
    from voice.sound import devices, files

    if args.audio:
        files.check(args.audio)
    if args.audio or args.mic == "none":
        return "none"
    if args.mic is not None:
        return devices.find_microphone(args.mic)
    try:
        devices.microphones()
    except SoundError as error:
        # The game goes on: the table page offers its own microphone.
        print(error, file=sys.stderr)
    return "default"
