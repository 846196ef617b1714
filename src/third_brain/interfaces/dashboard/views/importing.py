"""Importing uploaded files."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from third_brain.exchange.importing.summary import Summary
from third_brain.interfaces.dashboard import parts
from third_brain.interfaces.dashboard.markup import plain, render
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.text import storable

_LONGEST_NAME = 60  # characters; a file system counts bytes
_FORMATS = (
    ("Notes", "Markdown, text, PDF and Word; a ZIP of a folder or an Obsidian vault"),
    ("Conversations", "Exports from ChatGPT, Claude.ai, Claude Code and Telegram Desktop"),
    ("Lists", "Google Keep (Takeout) and Todoist CSV"),
    ("Tables", "CSV and JSON Lines with a column named content"),
)


def show(visit: Visit) -> None:
    with st.container(key="column"):
        parts.heading("Import", "Original dates are kept, and importing a file again adds nothing.")
        files = st.file_uploader("Files", accept_multiple_files=True, label_visibility="collapsed")
        with st.container(horizontal=True, gap="xsmall"):
            is_import = st.button("Import", key="import", type="primary", disabled=not files)
            is_preview = st.button("Preview", key="preview", disabled=not files, help="Count, but save nothing")
        if files:
            st.caption("Leaving this page pauses an import. Importing the file again carries on.")
        if is_import or is_preview:
            importer = visit.brain.exchange.upload_importer(dry_run=is_preview)
            for file in files:
                _import(visit, importer, file, dry_run=is_preview)
        with st.card("What it reads", height="content"):
            st.html(render("pairs.html", rows=[*_FORMATS, ("Watched folder", visit.core.settings.home / "inbox")]))


def _import(visit: Visit, importer: Callable[..., Summary], file: UploadedFile, dry_run: bool) -> None:
    name = Path(storable(file.name)).name[-_LONGEST_NAME:].lstrip(".") or "upload"
    caption = "Preview: nothing was saved." if dry_run else None
    with st.card(plain(name), caption=caption, height="content"), tempfile.TemporaryDirectory() as folder:
        status = st.empty()

        def progress(so_far: Summary) -> None:
            if so_far.indexed:
                done, total = so_far.indexed
                status.progress(min(1.0, done / (total or 1)), f"{so_far}. Making it searchable…")
            else:
                status.text(f"{so_far}…")

        path = Path(folder, name)
        path.write_bytes(file.getbuffer())
        with visit.trying():
            summary = importer(path, progress)
            status.text("\n".join([str(summary), *summary.report()]))
