"""The loop in which a model looks things up. It only reads, so giving up halfway leaves nothing behind."""

from collections.abc import Mapping
from typing import Any

from third_brain.conversation.agent.tool import Outcome
from third_brain.conversation.agent.toolkit import LOOKUPS, BrainTool, WorkOut, exchange
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.errors import InvalidInput, ModelUnavailable, UnknownThought
from third_brain.models.language import LanguageModel
from third_brain.models.prompts import render
from third_brain.models.provider import Round, ToolCall
from third_brain.thought import Thought

MOST_REQUESTS = 4
MOST_LOOKUPS = 12
_TOOLS: tuple[type[BrainTool], ...] = (*LOOKUPS, WorkOut)


class Inquiry:
    def __init__(self, turn: Turn, model: LanguageModel) -> None:
        self.turn = turn
        self.seen: dict[int, Thought] = {}
        self.caveats: dict[str, str | None] = {}  # of each tool's latest call
        self.evidence = ""  # all that the model was shown
        self.reckoned: Reply | None = None  # a count or a sum, which is the answer in code's own words
        self._model = model
        self._tools = {tool.name: tool for tool in _TOOLS}
        self._lookups = 0

    def look_up(self, call: BrainTool) -> Outcome:
        self._lookups += 1
        if self._lookups > MOST_LOOKUPS:
            raise InvalidInput("That is enough looking up. Answer from what you have.")
        outcome = call.run(self.turn.core, self.turn.batch)
        self.seen |= {thought.seq_id: thought for thought in outcome.thoughts}
        self.caveats[call.name] = outcome.caveat
        if isinstance(call, WorkOut):
            self.reckoned = Reply(Kind.ANSWERED, outcome.data["result"], list(outcome.thoughts))
        return outcome

    def converse(self, given: Mapping[str, Any]) -> str:
        """The model's last words. Raises ModelUnavailable."""
        turn, specs = self.turn, [tool.spec() for tool in self._tools.values()]
        facts, domains = turn.routines.facts.preamble(), list(turn.core.config.domains)
        instructions = render(
            __package__, "answer.j2", facts=facts, now=turn.now, domains=domains, rounds=MOST_REQUESTS - 1
        )
        earlier = [exchange(entry, turn.now) for entry in turn.memory]
        prompt = render(__package__, "message.j2", given={"earlier": earlier, **given})
        self.evidence = instructions + prompt
        rounds: list[Round] = []
        for _ in range(MOST_REQUESTS):
            step = self._model.use_tools(instructions, prompt, specs, rounds)
            if not step.calls:
                return step.text.strip()
            rounds.append(Round(step, [self._result(call) for call in step.calls]))
            self.evidence += str(rounds[-1].results)
            if self.reckoned:
                return ""
        raise ModelUnavailable(f"{self._model.account.name} came to no answer.")

    def _result(self, call: ToolCall) -> dict[str, Any]:
        if call.name not in self._tools:
            return {"error": f"There is no tool {call.name} here. Use one of: {', '.join(self._tools)}."}
        try:
            return self.look_up(self._tools[call.name].called_with(call.arguments)).data
        except (InvalidInput, UnknownThought) as error:
            return {"error": str(error)}
