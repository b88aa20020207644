"""`spinglass serve`."""

import click
from msgspec.structs import replace

from spinglass.bundled import EXTENSION_DIR
from spinglass.settings import Settings, load_settings


@click.command()
@click.option("--host", help=f"The address to listen on.  [default: {Settings().host}]")
@click.option(
    "--port", type=click.IntRange(0, 65535), help=f"0 takes any free port.  [default: {Settings().port}]"
)
def serve(host: str | None, port: int | None) -> None:
    """Run the service that the extension talks to."""
    from spinglass.web import create_app, server

    settings = load_settings()
    settings = replace(settings, host=host or settings.host, port=settings.port if port is None else port)
    app = create_app(settings)
    listener = server.listen(settings.host, settings.port)
    settings = replace(settings, port=listener.getsockname()[1])
    server.run(app, listener, settings, lambda: click.echo(_welcome(settings)))


def _welcome(settings: Settings) -> str:
    host = f"[{settings.host.strip('[]')}]" if ":" in settings.host else settings.host
    lines = [
        f"spinglass is serving on http://{host}:{settings.port} (Ctrl+C stops it)",
        "",
        "Load the extension, then press its toolbar button on an article.",
        "  Chrome, Edge  Open chrome://extensions, turn on Developer mode, press Load unpacked and choose",
        f"                {EXTENSION_DIR}",
        "  Firefox       Open about:debugging#/runtime/this-firefox, press Load Temporary Add-on and choose",
        f"                {EXTENSION_DIR / 'manifest.json'}",
    ]
    if (settings.host, settings.port) != (Settings().host, Settings().port):
        lines.append("Give the extension this address on its options page.")
    if settings.token:
        lines.append("Give the extension the token on its options page.")
    return "\n".join(lines)
