"""Masking knows a key by its whole shape or by the word before it. A title may keep neither."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.routines.helpers import QUIET, march, tick
from tests.support.meaning import mean
from tests.support.seeding import seed
from third_brain.masking import mask_secrets
from third_brain.text import excerpt
from third_brain.understanding import acts

SECRETS = [
    "sk-proj-" + "Zq7" * 12,
    "eyJ" + "Zq7" * 30 + "." + "Zq7" * 500 + "." + "Zq7" * 30,
    "password: " + "Zq7" * 6,
    "postgres://me:Zq7Zq7Zq7@db.example.org/x",
    "-----BEGIN PRIVATE KEY-----\n" + "Zq7Zq7Zq7\n" * 30 + "-----END PRIVATE KEY-----",
]


@pytest.mark.parametrize("secret", SECRETS, ids=lambda secret: secret[:8])
@given(length=st.integers(2, 200))
def test_an_excerpt_never_ends_in_half_a_key(secret, length):
    cut = excerpt(f"Rotate the one called {secret} before the audit", length)
    assert len(cut) <= length and "Zq" not in mask_secrets(cut)


def test_a_title_or_an_item_that_bares_a_password_reaches_no_email_or_model(make_brain, mail, gemini):
    brain = make_brain(QUIET, **mail.variables, **gemini.variables)
    bare = {"title": "router Zq7Zq7Zq7Zq7Zq7", "items": ("Zq7Zq7Zq7", "cable"), "list_name": "shopping"}
    seed(brain, "Change the router, password is Zq7Zq7Zq7Zq7Zq7", reminder_phrase="at 4pm", **bare)
    seed(brain, "Test the router, password is short", title="router short", reminder_phrase="at 4pm")
    mean(brain, acts.Amend(targets=(2,), old="short", new="Zq7Zq7Zq7Zq7Zq7"))
    tick(brain, march(10, 16))
    brain.say("the router works now", chat="another")
    sent = [*map(str, mail.messages), gemini.chats[-1].prompt]
    assert len(sent) == 3 and all("router" in text and "Zq7" not in text for text in sent)
