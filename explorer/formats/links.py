"""Scenes as links and as files. Both are stored data: every version written must open for ever."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, Field, TypeAdapter, field_validator

from datasets import MAX_BYTES
from explorer.evaluation.upload import Reading, Upload, open_upload
from explorer.scene.complaints import reason
from explorer.scene.scene import Scene
from explorer.scene.settings import Number, Settings
from explorer.scene.sources import Uploaded
from explorer.views import topics  # noqa: F401  (a stored scene names a view, which must be defined by then)

VERSION = 1
MAX_LINK_LENGTH = 6000
MAX_QR_LENGTH = 2000
MAX_UNPACKED = 500_000
MAX_FILE_BYTES = MAX_BYTES * 4 // 3 + 2 * MAX_UNPACKED

# A link holds every setting, so that no later default can change it. Text that most links share is left
# out of them by priming the compressor with it. These bytes are part of version 1: never edit them.
_COMMON_TEXT = (
    b'{"kind":"built-in","label":"species","features":["petal length (cm)"],"classes":[],"projection":0}'
    b'{"kind":"drawn"}{"kind":"naive-bayes","alpha":1.0}{"kind":"perceptron","max_updates":1000,'
    b'"pocket":false}{"kind":"logistic","penalty":"l2","strength":0.0,"bias":true}"probe":null,"step":0'
    b'{"data":{"kind":"sampled","shape":"gaussians","dimensions":2,"classes":2,"size":200,"seed":0,'
    b'"test_share":0.25,"spread":1.0,"gap":1.0,"label_noise":0.0,"outliers":0,"exact":false,'
    b'"outlier_at":null,"offset":null,"priors":[0.5,0.5],"means":[[-1.0,0.0],[1.0,0.0]],'
    b'"covariances":[[[1.0,0.0],[0.0,1.0]],[[1.0,0.0],[0.0,1.0]]]},"edits":{"placed":[],"removed":[]},'
    b'"models":[{"kind":"gaussian","basis":"none","degree":2,"bumps":6,"bump_width":1.0,"rule":"argmax",'
    b'"prior":null,"prior_class":null,"shared":true,"covariance":"full","unbiased":false,"shrinkage":0.0,'
    b'"given":false}],"decision":{"loss":[],"reject":0.0},"view":{"name":"","surface":false},"window":null}'
)

_NOT_A_SCENE_FILE = "This is not a scene file, or it is damaged. Save one from Share."

# Where a 3D camera is and what it looks at.
Camera = Annotated[tuple[Number, ...], Field(min_length=6, max_length=6)]
CAMERA: TypeAdapter[Camera] = TypeAdapter(Camera)


class LinkError(ValueError):
    """A link or scene file cannot be opened. The message says why."""


def packed(content: bytes) -> str:
    """As text for an address."""
    compressor = zlib.compressobj(zdict=_COMMON_TEXT)
    compressed = compressor.compress(content) + compressor.flush()
    return f"{VERSION}.{base64.urlsafe_b64encode(compressed).decode().rstrip('=')}"


def unpacked(text: str) -> bytes:
    if len(text) > MAX_LINK_LENGTH:
        raise LinkError("This link is longer than any that the app writes.")
    version, _, compressed = text.strip().partition(".")
    if version.isdecimal() and len(version) < 5 and int(version) > VERSION:
        raise LinkError("This link was made by a newer version of the app.")
    decompressor = zlib.decompressobj(zdict=_COMMON_TEXT)
    try:
        content = decompressor.decompress(base64.urlsafe_b64decode(compressed + "=="), MAX_UNPACKED)
    except (ValueError, zlib.error):
        content = b""
    if version != str(VERSION) or not decompressor.eof:
        raise LinkError("This link is damaged, perhaps cut short when it was copied.")
    return content


def pack(scene: Scene, has_table: bool = False) -> str | None:
    """None for too large a drawing, and for an upload unless whoever opens the link `has_table`."""
    if isinstance(scene.data, Uploaded) and not has_table:
        return None
    text = packed(scene.model_dump_json().encode())
    return text if len(text) <= MAX_LINK_LENGTH else None


def unpack(text: str) -> Scene:
    content = unpacked(text)
    try:
        return Scene.model_validate_json(content)
    except ValueError as error:
        raise LinkError(f"This link holds a setting that the app cannot use. {reason(error)}") from None


def read_camera(text: str) -> Camera:
    return CAMERA.validate_python(text.split("_"))


class _StoredUpload(Settings):
    filename: str
    reading: Reading
    content: Base64Bytes

    @field_validator("reading")
    @classmethod
    def _as_then_read(cls, reading: Reading) -> Reading:
        """Files that name no edition of the reader were written when there was only the first."""
        return reading if "edition" in reading.model_fields_set else reading.replaced(edition=1)


class _SceneFile(Settings):
    format: Literal["boundary-explorer scene"] = "boundary-explorer scene"
    version: Literal[1]
    scene: Scene
    camera: Camera | None = None
    upload: _StoredUpload | None = None


def write_scene_file(scene: Scene, upload: Upload | None, camera: Camera | None) -> bytes:
    stored = None
    if upload and isinstance(scene.data, Uploaded):
        content = base64.b64encode(upload.content)
        reading = upload.reading.replaced(edition=upload.reading.edition)  # so that it counts as named
        stored = _StoredUpload(filename=upload.filename, reading=reading, content=content)
    return _SceneFile(version=1, scene=scene, camera=camera, upload=stored).model_dump_json(indent=1).encode()


def read_scene_file(content: bytes) -> tuple[Scene, Upload | None, Camera | None]:
    if len(content) > MAX_FILE_BYTES:
        raise LinkError("This file is larger than any scene file that the app writes.")
    fields: Any = None
    try:
        fields = json.loads(content)
        stored = _SceneFile.model_validate(fields)
    except RecursionError:
        raise LinkError(_NOT_A_SCENE_FILE) from None
    except ValueError as error:
        if not isinstance(fields, Mapping) or "scene" not in fields:
            raise LinkError(_NOT_A_SCENE_FILE) from None
        if isinstance(fields.get("version"), int) and fields["version"] > VERSION:
            raise LinkError("This scene file was made by a newer version of the app.") from None
        raise LinkError(f"This scene file cannot be opened. {reason(error)}") from None
    table = stored.upload
    upload = open_upload(table.content, table.filename, table.reading) if table else None
    return stored.scene, upload, stored.camera
