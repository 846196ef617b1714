"""What the brain knows about its owner: remembering, forgetting and listing."""

from dataclasses import replace

from third_brain.conversation import buttons
from third_brain.conversation.handlers import saving
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.delivery.notice import Button
from third_brain.routines.facts import statements
from third_brain.routines.facts.ledger import Ledger
from third_brain.routines.facts.mirror import base_lines
from third_brain.store import facts, thoughts
from third_brain.store.facts import Fact
from third_brain.text import excerpt
from third_brain.thought import Type
from third_brain.understanding import acts

_MOST_SHOWN = 30


def bring_back(turn: Turn, act: acts.Unforget) -> Reply:
    turn.batch.add(turn.routines.facts.accepting(act.fact_id))
    turn.after_commit.append(turn.routines.facts.sync)
    return Reply(Kind.UPDATED, f"Remembered again: {turn.routines.facts.one(act.fact_id).text}")


def remember(turn: Turn, act: acts.Remember) -> Reply:
    """The words are saved as a note too: the fact rests on it, so undoing the note takes the fact back."""
    told = statements.asked_to_remember(act.words) or statements.tidy(act.words)
    draft = replace(act.draft, type=Type.NOTE.value, confidence=100, date_phrase="", is_event=False)
    if not statements.could_be_fact(told):
        return saving.file_drafts(turn, [act.draft])
    [note] = turn.core.saver.stage(turn.batch, [draft], details={"message_id": turn.entry.id, **turn.details})
    clauses = statements.statements_in(told)
    is_correction = len(clauses) > 1 and any(clause.ends for clause in clauses)
    ledger = Ledger(turn.routines.facts.known().facts)
    ledger.hear(clauses if is_correction else [statements.as_statement(told)], note.seq_id, turn.now, is_told=True)
    turn.batch.add(*ledger.calls)
    turn.after_commit.append(turn.routines.facts.sync)
    kept = [fact for fact in ledger.current if note.seq_id in fact.support]
    lines = [f"I'll remember: {fact.text} (#{note.seq_id})" for fact in kept]
    lines += [f"No longer true: {fact.text}" for fact in ledger.retired]
    return Reply(Kind.CAPTURED, "\n".join(lines), [note], ((buttons.undo(turn.batch.change_set),),))


def forget(turn: Turn, act: acts.Forget) -> Reply:
    described = act.fact
    known, wanted = turn.routines.facts.known(), statements.gist(described)
    matches = [it for it in known.facts if it.status != "removed" and wanted and wanted <= statements.gist(it.text)]
    matches = [it for it in matches if it.key == facts.key_of(described)] or matches
    if len(matches) == 1:
        turn.batch.add(facts.remove(matches[0].key))
        turn.after_commit.append(turn.routines.facts.sync)
        numbers = ", ".join(f"#{number}" for number in matches[0].support)
        text = f"Forgotten: {matches[0].text}" + (f"\nWhat you wrote in {numbers} is still saved." if numbers else "")
        return Reply(Kind.UPDATED, text, buttons=((Button("Undo", f"unforget:{matches[0].id}"),),))
    if matches:
        text = "\n".join(
            ["Which one do you mean? Say “forget the fact” and its words.", *map(_line, matches[:_MOST_SHOWN])]
        )
    elif any(wanted and wanted <= statements.gist(line) for line in base_lines(known.base or "")):
        text = (
            "That is among your base facts, which only you change. Edit them in the dashboard or facts/base_facts.md."
        )
    else:
        text = f"I know no fact like “{excerpt(described, 60)}”, so nothing changed."
    return Reply(Kind.UNCLEAR, text, buttons=buttons.for_answer(turn.entry.id))


def show(turn: Turn, act: acts.ShowFacts) -> Reply:
    known = turn.routines.facts.known()
    current = [fact for fact in reversed(known.facts) if fact.status == "current"]
    sections = {
        "You wrote:": [excerpt(line, 200) for line in base_lines(known.base or "")],
        "You told me:": [_line(fact) for fact in current if fact.is_told],
        "I inferred:": [_line(fact) for fact in current if not fact.is_told],
    }
    paragraphs = [
        "\n".join(
            [title, *lines[:_MOST_SHOWN], *([f"…and {len(lines) - _MOST_SHOWN:,} more"] if lines[_MOST_SHOWN:] else [])]
        )
        for title, lines in sections.items()
        if lines
    ]
    advice = "Say “forget that I…” to remove one." if current else "Say “Remember that I…” to tell me something."
    sources = thoughts.get(
        turn.core.database, dict.fromkeys(it.support[0] for it in current[:_MOST_SHOWN] if it.support)
    )
    return Reply(Kind.ANSWERED, "\n\n".join([*(paragraphs or ["I know nothing about you yet."]), advice]), sources)


def _line(fact: Fact) -> str:
    return f"• {fact.cited}"
