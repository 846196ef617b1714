"""What the model can say of a message, in the order of its outputs. training/examples/README.md explains each."""

SAVES = ("task", "admin", "project", "event", "idea", "note", "fact", "foreign")
CHANGES = (
    *("done", "cancel", "reopen", "move", "later", "earlier", "undate", "skip", "remind", "snooze", "mute"),
    *("fix", "replace", "detail", "label", "add", "tick", "drop"),
)
QUESTIONS = (
    *("ask", "agenda", "list", "count", "sum", "last", "summary"),
    *("facts", "brief", "help", "article", "file", "history"),
)
ACTS = (*SAVES, *CHANGES, *QUESTIONS, "forget", "travel", "undo", "keep", "yes", "no", "chat")
FLAGS = (
    *("work", "home", "private", "urgent", "calm", "shopping", "vague", "samedate", "either", "all"),
    *("overdue", "reminders", "repeats", "finished", "review", "astask", "asproject", "asadmin", "asidea", "asnote"),
)
ROLES = "drwilvqx"  # of spans; a token is outside all (0), opens one (1 + 2n) or continues it (2 + 2n)
OUTSIDE, OPENS, CONTINUES = range(3)  # where a token stands in a clause

_WIDTHS = {"act": len(ACTS), "flag": len(FLAGS), "place": 3, "role": 1 + 2 * len(ROLES), "title": 1, "name": 1}
WIDTH = sum(_WIDTHS.values())
COLUMNS = {
    name: slice(start := sum(list(_WIDTHS.values())[:place]), start + width)
    for place, (name, width) in enumerate(_WIDTHS.items())
}
