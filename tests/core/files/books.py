"""Small workbooks, written or edited as XML."""

import io
import zipfile

from core.files.values import Purpose
from core.messages import say
from tests.core.marking.students import zipped
from tests.core.rosters import as_ods

PURPOSE = Purpose(1 << 20, say("too large"), say("unreadable"))

_NAMESPACES = {
    **{name: f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0" for name in ("office", "style")},
    **{name: f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0" for name in ("table", "text")},
    "fo": "urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0",
    "calcext": "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0",
}


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(data, name, old, new):
    parts = parts_of(data)
    assert old in parts[name]
    return zipped(parts | {name: parts[name].replace(old, new, 1)})


def ods(table, styles="", attributes=""):
    names = " ".join(f'xmlns:{name}="{address}"' for name, address in _NAMESPACES.items())
    content = (
        f"<office:document-content {names}><office:automatic-styles>{styles}"
        "</office:automatic-styles><office:body><office:spreadsheet>"
        f'<table:table table:name="A" {attributes}>{table}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return zipped(parts_of(as_ods([])) | {"content.xml": content})


def ods_style(name, properties, group="text", family="table-cell", parent="Default"):
    return (
        f'<style:style style:name="{name}" style:family="{family}" '
        f'style:parent-style-name="{parent}"><style:{group}-properties {properties}/></style:style>'
    )


def ods_row(*cells, repeated=1, attributes=""):
    start = f'<table:table-row table:number-rows-repeated="{repeated}" {attributes}>'
    return f"{start}{''.join(cells)}</table:table-row>"


def ods_cell(text="", style="", repeated=1, before=""):
    attributes = f'table:number-columns-repeated="{repeated}"'
    attributes += f' table:style-name="{style}"' if style else ""
    attributes += ' office:value-type="string"' if text else ""
    paragraph = f"<text:p>{text}</text:p>" if text else ""
    return f"<table:table-cell {attributes}>{before}{paragraph}</table:table-cell>"
