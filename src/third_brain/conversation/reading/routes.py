"""Whether a message is something to keep, a question, or a change. Grammar decides where it can; then the odds."""

import re
from collections.abc import Mapping
from dataclasses import replace

from third_brain.conversation.reading.reading import Edit, Route
from third_brain.conversation.reading.references import describes_a_group, describes_a_thought
from third_brain.conversation.reading.reports import tells_of_doing
from third_brain.conversation.reading.spelling import with_apostrophes
from third_brain.conversation.reading.wording import INTENT, has_word_of, opens_with_action, without_courtesy
from third_brain.thought import Status

_WH = r"(?:what|when|where|who|whose|which|why|how)(?:'?s|'d|'re)?"
_RECORDS = r"(?:list|calend[ae]r|schedule|agenda|diary|reminders|tasks|to[- ]?do'?s?|notes|plans)"
_PROPOSAL = re.compile(
    r"(?:what if|how about|why not|why don'?t (?:we|i)|wouldn'?t it|maybe|perhaps|what an?) "
    r"|(?:\w+ ){0,2}(?:idea|note|to-?do|task|project|question|fyi|til|reminder)(?: (?:for|to) [\w' ]{1,30})?(?::| - )"
)
_QUESTION = re.compile(
    rf"(?!how to |(?:when|how|where|why) (?:i|we|you|the|my) (?!.*\?))(?:(?:at|on|in|for) )?{_WH}\b"
    r"|(?:is|are|does|has|was|were)(?:n'?t)? (?!\w+ing to )"
    r"|(?:do|have|am|had|will|can|could|should|would|shall|did)(?:n'?t)? (?:i|we|you|there|anyone|anybody)\b"
    rf"|(?:will|did) (?:it|the|my)\b|(?:did|will an?) .* {_RECORDS}\b"
    rf"|(?:tell|show|remind) me (?:again )?(?:{_WH}|if|whether)\b(?! (?:i|we) (?:get|am|are|should)\b)"
    rf"|(?:show|list) (?:me|my|all|everything)\b|(?:check|search|read|open) (?:me )?my (?:[\w-]+ ){{0,3}}{_RECORDS}\b"
    r"|(?:search(?: my \w+)?(?: for)?|(?:everything|anything) (?:about|on)) \S+$"
    rf"|any(?:thing)? .*\?$|(?:show|read|display) (?:[\w'-]+ ){{0,3}}{_RECORDS}\W*$"
)
_QUESTION_THEN_TO_DO = re.compile(rf"\? (?:{INTENT}) (?!know)[^?]*$")
_ASKS_TO_BE_REMINDED = re.compile(
    r"\b(?:(?:remind|alert|notify|nudge|ping|wake) me|(?:a|new|set|create) (?:reminder|alert|alarm|notification)"
    r"|(?:not|n'?t) (?:want to |let me )?forget|be reminded (?:to|at|on|in))\b"
)
_KEEP_THIS = re.compile(
    rf"(?:{INTENT}) (?!know|see|hear|be reminded|(?:check|remove|delete|cancel|erase|clear) .*\b{_RECORDS}\b)"
    rf"|(?:(?:i|we)(?:'ve| have|'m| am|'re|'ll| will)|there(?:'s| is)) "
    rf"(?!.*(?:\?|\b(?:{_WH}|remove|delete|cancel|forgot\w*|{_RECORDS})\b))"
    rf"|(?!you |i |{_WH} )(?:\w+ ){{1,2}}(?:told|said|says|gave|showed|sent) (?!.*(?:\?|\b{_WH}\b))"
    r"|(?:when|once|if|after|before) (?:i|we) [^?]*$"
    r"|(?:i(?: want| need|'d like| would like) to )?(?:add|create|make an?|note (?:down|that)|jot|write down)\b"
)
# Without one of these, a message is no question, however much it is like one.
_ASKING_WORD = re.compile(
    rf"\b(?:{_WH}|if|whether|show|tell|read|give|find|search|look|check|see|hear|know|recall|remember|forgot|me|my|i|any\w*"
    rf"|everything|summari[sz]e|recap|explain|describe|recite|display|upcoming|next|latest|open|pending|details|info\w*"
    rf"|status|about|note|events|meetings|appointments|{_RECORDS})\b"
)
_RECALLING = re.compile(rf"\b(?:{_WH}|whether|things|everything|items|reminders|tasks|list|did|asked|wanted|told)\b")
_FROM_OWN_RECORDS = re.compile(
    rf"\b(?:(?:from|off|off of|out of|on|in) (?:my|our)|(?:from|off) the) (?:[\w'-]+ ){{0,3}}{_RECORDS}\b"
)
_POINTING = re.compile(
    r"^(?:delete|erase)\b|^\w+(?: off| out)? (?:that|it|everything|all|(?:my|the) (?:next|last))\b"
    r"|\b(?:plans|\w+day's)\b"
)
_FROM_ELSEWHERE = re.compile(rf"\bfrom the (?!.*\b{_RECORDS}\b)")
_SETS_STATUS = re.compile(r"(?:mark|re-?open|(?:tick|cross) off)\b")
_SETS_DATE = re.compile(r"(?:reschedule|postpone|defer)\b|(?:move|push|shift|bump|delay|change)\b.* (?:to|until|till) ")
# Other verbs that the grammar of changes knows, such as "finish" and "clear", more often begin a to-do.
_MAY_BE_A_CHANGE = re.compile(r"(?:cancel|delete|remove|erase|scrap|forget|never ?mind|rename|move|change)\b")

# How far the log odds must lean before a message is not kept.
_SURELY_ASKING = 0.5
_SURELY_CHANGING = 0.0


def choose_route(text: str, odds: Mapping[str, float], edit: Edit | None) -> tuple[Route, Edit | None]:
    """`edit` is the change that the words would be. The one returned is a statement if they may be a thought too."""
    words = without_courtesy(with_apostrophes(text))
    ask, change = (odds[route] - odds[Route.CAPTURE] for route in (Route.ASK, Route.CHANGE))
    if _PROPOSAL.match(words) or _QUESTION_THEN_TO_DO.search(words):
        return Route.CAPTURE, None
    if edit and tells_of_doing(words):
        return Route.CHANGE, edit
    if _QUESTION.match(words) and not re.match(r"(?:can|could) i (?:have|get|set|make) an? reminder", words):
        return Route.ASK, None
    if edit and _addresses_the_brain(words, edit):
        return Route.CHANGE, edit
    if edit and describes_a_group(edit.target):
        return Route.CHANGE, edit
    if edit and describes_a_thought(edit.target) and edit.status != Status.DONE and not edit.is_statement:
        return Route.CHANGE, replace(edit, is_statement=True)  # "get rid of the old one" may be an errand
    if edit and edit.is_statement and not words.endswith("?") and not _wants_a_reminder(words):
        return Route.CHANGE, edit
    if _KEEP_THIS.match(words) or _wants_a_reminder(words):
        return Route.CAPTURE, None
    if _is_marked_as_question(text, words):
        return Route.ASK, None
    if change > max(ask, _SURELY_CHANGING) and _names_a_record(words, edit):
        return Route.CHANGE, edit or Edit(target=text)
    if ask > max(change, _SURELY_ASKING) and _could_ask(words):
        return Route.ASK, None
    if edit and _MAY_BE_A_CHANGE.match(words):
        return Route.CHANGE, replace(edit, is_statement=True)
    return Route.CAPTURE, None


def _addresses_the_brain(words: str, edit: Edit) -> bool:
    if edit.is_statement:
        return False
    if edit.status:
        return bool(_SETS_STATUS.match(words) or _FROM_OWN_RECORDS.search(words))
    return bool(edit.date_phrase and _SETS_DATE.match(words))


def _names_a_record(words: str, edit: Edit | None) -> bool:
    """Wallpaper is removed and trash taken out in the world; a meeting or a list item, here."""
    is_record = has_word_of("records", words) or has_word_of("occasion", words) or bool(_POINTING.search(words))
    is_change = edit is not None or has_word_of("removing", words) or "list" in words
    return is_record and is_change and not _FROM_ELSEWHERE.search(words)


def _could_ask(words: str) -> bool:
    """ "Check my email" is an errand: after a verb of doing, "my" alone is no sign of a question."""
    return bool(
        _ASKING_WORD.search(re.sub(r"\b(?:my|i)\b|^(?!search)\w+", "", words) if opens_with_action(words) else words)
    )


def _wants_a_reminder(words: str) -> bool:
    """As against "remind me of the things I asked for", which wants an answer."""
    request = _ASKS_TO_BE_REMINDED.search(words)
    if request is None or has_word_of("removing", words[: request.start()]):
        return False
    is_errand = re.search(r"\b(?:me|forget) (?:(?:at|on|in|by|every|tomorrow|tonight)\b.*?)?(?:to|that)\b", words)
    is_fact = re.match(r"remind me (?:of|about) .*\b(?:password|code|number|address|name)\b", words)
    return bool(is_errand) or not (is_fact or _RECALLING.search(words.replace("me when", "")))


def _is_marked_as_question(text: str, words: str) -> bool:
    """ "Gate code?" asks. "Call Bob about the roof?" is a to-do in doubt, and "can you ...?" only polite."""
    is_polite = re.search(r"(?i)\b(?:can|could|would|will) you\b", text)
    is_one_sentence = not re.search(r"[.!:\n]\s+\S", text)
    return words.endswith("?") and is_one_sentence and not is_polite and not opens_with_action(words)
