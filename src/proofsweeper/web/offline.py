"""What makes an exported site an app that installs, works offline and can be shared to."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256

INDEX, MANIFEST, WORKER = "index.html", "manifest.webmanifest", "service-worker.js"
LINKS = (
    f'  <link rel="manifest" href="{MANIFEST}" />\n'
    '    <link rel="apple-touch-icon" href="icon-192.png" />\n  </head>'
)
APP = {
    "name": "Proofsweeper",
    "description": "Minesweeper that moves only on proof and puts an exact price on every guess.",
    "start_url": "./",
    "display": "standalone",
    "background_color": "#f7f4ec",
    "theme_color": "#f7f4ec",
    "icons": [
        {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in (192, 512)
    ],
    "share_target": {
        "action": "share",
        "method": "POST",
        "enctype": "multipart/form-data",
        "params": {
            "text": "text",
            "url": "url",
            "files": [{"name": "file", "accept": ["image/*", "text/plain"]}],
        },
    },
}


def as_app(site: Mapping[str, bytes], engine: Sequence[str]) -> dict[str, bytes]:
    """`engine` is the files that another host serves.

    The service worker comes last, so that a browser which sees it finds all that it lists.
    """
    files = dict(site)
    code = files.pop(f"js/{WORKER}")
    files[INDEX] = files[INDEX].replace(b"</head>", LINKS.encode())
    files[MANIFEST] = json.dumps(APP, indent=2).encode()
    digests = {"" if name == INDEX else name: _digest(data) for name, data in files.items()}
    version = sha256(json.dumps(digests).encode() + code).hexdigest()[:16]
    listing = json.dumps({"version": version, "files": digests, "engine": list(engine)})
    return files | {WORKER: f"self.SITE = {listing};\n".encode() + code}


def _digest(data: bytes) -> str:
    return f"sha256-{b64encode(sha256(data).digest()).decode()}"
