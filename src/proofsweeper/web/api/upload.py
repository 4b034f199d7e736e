"""A file that came with a request."""

import base64

from proofsweeper.errors import BadInput
from proofsweeper.formats.json_fields import Fields


def file_in(request: Fields) -> bytes:
    """The content of a file that the user chose. It comes as bytes, for it may be UTF-16."""
    content = request.required("base64", str)
    try:
        return base64.b64decode(content, validate=True)
    except ValueError as error:
        raise BadInput(f"the file did not arrive whole: {error}") from error
