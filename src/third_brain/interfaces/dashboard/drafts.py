"""A box for editing a stored text, which knows what it was filled from.

The browser holds both the draft and its basis, in a hidden box, so both outlast a restart of the server.
"""

from dataclasses import dataclass
from typing import Any

import streamlit as st


@dataclass(frozen=True)
class Draft:
    key: str

    def show(self, label: str, stored: str, **style: Any) -> None:
        """`stored` fills it only when it first appears, so a change elsewhere cannot wipe what is being typed."""
        st.text_area(label, stored, key=self.key, label_visibility="collapsed", **style)
        st.text_area("As it was", stored, key=f"basis-{self.key}")

    @property
    def text(self) -> str:
        return str(st.session_state[self.key])

    @property
    def basis(self) -> str:
        return str(st.session_state[f"basis-{self.key}"])

    def rebase(self, stored: str) -> None:
        """Only in a callback, as with `refill`."""
        st.session_state[f"basis-{self.key}"] = stored

    def refill(self, stored: str) -> None:
        st.session_state[self.key] = stored
        self.rebase(stored)
