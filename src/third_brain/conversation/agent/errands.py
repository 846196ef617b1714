"""Changes that come several to a message, or whose thoughts have to be looked up.

The new values come from the owner's message alone. The agent reads stored text, which anyone may have written, so
what it picks is only ever offered to the owner.
"""

from collections.abc import Sequence

from third_brain.conversation import buttons, changing, confirmations, filing
from third_brain.conversation.agent.inquiry import Inquiry
from third_brain.conversation.agent.tool import Outcome
from third_brain.conversation.agent.toolkit import LOOKUPS, BrainTool, SearchThoughts, UpdateThought
from third_brain.conversation.reading.hosted.reader import without_model
from third_brain.conversation.reading.reading import Edit, Reading
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.targets import Targets, find_targets
from third_brain.conversation.turn import Turn
from third_brain.errors import InvalidInput, ModelUnavailable
from third_brain.models.language import LanguageModel
from third_brain.store import thoughts
from third_brain.text import excerpt
from third_brain.thought import Thought


def carry_out(turn: Turn, model: LanguageModel, reading: Reading) -> Reply:
    """Make the changes that are clear, and ask about the first that is not."""
    found = {edit: find_targets(turn, edit) for edit in reading.edits}
    if all(edit.is_statement and not targets.thoughts for edit, targets in found.items()):
        return filing.file_drafts(turn, reading.drafts or [turn.reader.label(turn.text, turn.now)])
    clear = {edit: targets.thoughts for edit, targets in found.items() if _is_clear(edit, targets)}
    if sum(map(len, clear.values())) > changing.MOST_WITHOUT_ASKING:
        return _ask_about_many(turn, clear, list(found))
    changed = [it for edit, targets in clear.items() for it in _apply(turn, edit, targets)]
    unclear = [edit for edit in found if edit not in clear]
    if not unclear:
        return confirmations.changes_reply(turn.batch, changed)
    question = _ask_about(turn, model, unclear[0], found[unclear[0]])
    _say_what_is_left(turn, unclear[1:])
    if not changed:
        return question
    done = confirmations.changes_reply(turn.batch, changed)
    shown = question.thoughts or done.thoughts
    return Reply(
        Kind.UPDATED, f"{done.text}\n{question.text}", shown, done.buttons + question.buttons, (), question.offer
    )


def _is_clear(edit: Edit, targets: Targets) -> bool:
    return bool(targets.is_certain and targets.thoughts and changing.wanted_by(edit))


def _apply(turn: Turn, edit: Edit, targets: Sequence[Thought]) -> list[Thought]:
    return changing.apply(turn, targets, changing.wanted_by(edit)).thoughts


def _ask_about_many(turn: Turn, clear: dict[Edit, list[Thought]], edits: Sequence[Edit]) -> Reply:
    """One question holds one change, so it covers the edits that agree with the first."""
    wanted = changing.wanted_by(next(iter(clear)))
    alike = [edit for edit in clear if changing.wanted_by(edit) == wanted]
    _say_what_is_left(turn, [edit for edit in edits if edit not in alike])
    targets = {thought.seq_id: thought for edit in alike for thought in clear[edit]}
    return _offer(turn, list(targets.values()), alike[0])


def _ask_about(turn: Turn, model: LanguageModel, edit: Edit, targets: Targets) -> Reply:
    wanted = changing.wanted_by(edit)
    if wanted and not edit.is_statement and (picked := _Picker(turn, model, edit).pick()):
        return _offer(turn, picked, edit)
    if wanted and targets.thoughts:
        return changing.ask_first(turn, targets.thoughts, wanted, is_certain=False)
    text = (
        f"I left “{excerpt(edit.target, 60)}” alone: give me its #number and the change, or say “save it” if it is new."
    )
    return Reply(Kind.UNCLEAR, text, buttons=buttons.for_answer(turn.entry.id))


def _offer(turn: Turn, targets: Sequence[Thought], edit: Edit) -> Reply:
    return changing.ask_first(turn, targets, changing.wanted_by(edit), is_certain=len(targets) > 1)


def _say_what_is_left(turn: Turn, edits: Sequence[Edit]) -> None:
    if edits:
        left = ", ".join(f"“{excerpt(edit.target, 40)}”" for edit in edits)
        turn.caveats.append(f"Not changed: {left}. Tell me again afterwards.")


class _Picker:
    """Lets the agent choose the thoughts for one edit, by calling update_thought on them."""

    def __init__(self, turn: Turn, model: LanguageModel, edit: Edit) -> None:
        self._turn = turn
        self._edit = edit
        self._wanted = changing.wanted_by(edit)
        self._inquiry = Inquiry(turn, model, (*LOOKUPS, UpdateThought))
        self._picked: dict[int, Thought] = {}

    def pick(self) -> list[Thought]:
        found = self._inquiry.look_up(SearchThoughts(query=self._edit.target))
        given = {"found": found.data, "change": {"target": self._edit.target, **self._wanted}}
        try:
            self._inquiry.converse("change.j2", given, self._use, lambda: bool(self._picked))
        except ModelUnavailable as error:
            self._turn.caveats.append(without_model(error))
        return list(self._picked.values())

    def _use(self, call: BrainTool) -> Outcome:
        if not isinstance(call, UpdateThought):
            return self._inquiry.look_up(call)
        is_date_asked_for = not call.target_date or "date_phrase" in self._wanted
        if not (call.labels(self._turn.core).items() <= self._wanted.items() and is_date_asked_for):
            raise InvalidInput("The owner did not ask for that change.")
        self._picked[call.seq_id] = thoughts.one(self._turn.core.database, call.seq_id)
        return Outcome({"result": "The owner will be asked to confirm."})
