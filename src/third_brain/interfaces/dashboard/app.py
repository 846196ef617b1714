"""The pages, and the frame around them."""

import streamlit as st

from third_brain.brain import Brain


def show(brain: Brain) -> None:
    st.dataframe([{"#": it.seq_id, "Thought": it.content} for it in brain.thoughts(limit=100)])
