"""Files on their way to and from Discord."""

import mimetypes
import weakref
from dataclasses import dataclass, field
from urllib.parse import quote


@dataclass(frozen=True)
class Upload:
    """A file that a member attaches. `size` is what Discord declares, by default the truth."""

    name: str
    data: bytes = field(repr=False)
    size: int | None = None


@dataclass(frozen=True, eq=False)
class File:
    """A file that Discord holds. `data` is empty where files are not kept."""

    id: int
    name: str
    size: int
    url: str = field(repr=False)
    data: bytes = field(repr=False)

    @property
    def content_type(self):
        return content_type_of(self.name)

    def as_attachment(self):
        return {
            "id": str(self.id),
            "filename": self.name,
            "size": self.size,
            "url": self.url,
            "proxy_url": self.url,
            "content_type": self.content_type,
        }

    def as_media(self):
        """What `attachment://name` becomes in a component."""
        return {
            "url": self.url,
            "proxy_url": self.url,
            "content_type": self.content_type,
            "attachment_id": str(self.id),
            "loading_state": 2,
            "flags": 0,
        }


def content_type_of(name):
    extension = "." + name.rpartition(".")[2].lower()
    return mimetypes.types_map.get(extension, "application/octet-stream")


class Cdn:
    """Gives each file an address, which works for as long as anything refers to the file."""

    def __init__(self, url, clock):
        self._url = url
        self._clock = clock
        self._files = weakref.WeakValueDictionary()

    def add(self, upload, interaction_id):
        file_id = self._clock.snowflake()
        url = f"{self._url}/attachments/{interaction_id}/{file_id}/{quote(upload.name, safe='')}"
        size = len(upload.data) if upload.size is None else upload.size
        file = self._files[file_id] = File(file_id, upload.name, size, url, upload.data)
        return file

    def get(self, file_id):
        return self._files.get(file_id)
