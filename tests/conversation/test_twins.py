"""Looking for an open to-do that says the same costs a search."""

from third_brain.understanding.situation import Situation


def test_no_twin_is_sought_for_a_note_or_a_huge_text(talk, monkeypatch):
    sought = []
    monkeypatch.setattr(Situation, "shortlist", property(lambda it: sought.append(it.text) or []))
    for kind in ("Task", "Note"):
        assert talk("Sand the door. " * 500, then=[{"type": kind}]).thoughts[0].type == kind
    assert not sought
