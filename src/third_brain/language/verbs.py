"""English irregular verbs, each as its plain form, its past tense and any other forms."""


def _table(text: str) -> dict[str, list[str]]:
    return {verb: forms for verb, *forms in map(str.split, text.split(","))}


# Search reads these forms as their verb. Stored indexes and the trained reader depend on that, so add to _OTHERS.
_INDEXED = _table(
    """
    begin began begun, break broke broken, bring brought, build built, buy bought, catch caught,
    choose chose chosen, come came, draw drew drawn, drink drank, drive drove driven, eat ate eaten, feed fed,
    fall fell fallen, feel felt, fight fought, find found, fly flew flown, forget forgot forgotten, get got gotten,
    give gave given, go went gone goes, grow grew grown, hear heard, hide hid hidden, hold held, keep kept,
    know knew known, lend lent, lose lost, make made, meet met, pay paid, ride rode ridden, run ran, say said,
    sell sold, send sent, sing sang sung, sleep slept, speak spoke spoken, spend spent, swim swam,
    steal stole stolen, take took taken, teach taught, tell told, throw threw thrown, wear wore worn, win won,
    write wrote written
    """
)
_OTHERS = _table("be was, become became, do did, have had, leave left, ring rang, see saw, think thought, wake woke")

# "Saw" and "left" are also common nouns, so search leaves them alone.
PLAIN_FORMS = {form: verb for verb, forms in _INDEXED.items() for form in forms} | {"seen": "see"}
PAST_TENSES = frozenset(past for past, *_ in (_INDEXED | _OTHERS).values()) | {"were"}
