import json
from datetime import timedelta

from tests.knowledge.life import LIFE, live, notes, number
from tests.support.model_server import SERVER_ERROR


def sections(article):
    return {section.heading: section.statements for section in article.sections}


def test_articles_quote_and_cite_the_owner(dreamt, clock):
    knowledge = dreamt.knowledge
    assert {area.name for area in knowledge.areas()} | {"Dana", "Atlas"} <= {it.title for it in knowledge.articles()}
    for heading in knowledge.articles():
        for section in knowledge.article(heading.key).sections:
            assert all(LIFE[statement.seq_ids[0] - 1][2] in statement.text for statement in section.statements)

    clock.now -= timedelta(30)
    [earlier] = notes(dreamt, "We agreed that Atlas ships without the reports page")
    dreamt.update(number("Send Dana"), status="Done")
    dreamt.update(number("cannot slip"), status="Cancelled")
    knowledge.dream()
    atlas = knowledge.article("atlas")
    assert [it.seq_ids for it in sections(atlas)["Decisions"]] == [(earlier,), (number("move the Atlas"),)]
    assert "Open tasks" not in sections(atlas) and number("cannot slip") not in atlas.seq_ids
    assert "Priya" in [it.title for it in atlas.related]


def test_a_long_note_gives_its_telling_sentence(brain, tmp_path):
    for verb in ("Rename", "List", "Close"):
        text = (
            f"# {verb} Windows\n\nI have a busy day.\n\nYou can {verb.lower()} windows in tmux:\n\n```\n$ tmux x\n```\n"
        )
        (tmp_path / f"{verb}.md").write_text(text)
    brain.exchange.import_paths(sorted(tmp_path.glob("*.md")))
    brain.knowledge.dream()
    assert "- List Windows: You can list windows in tmux: `tmux x`. (#2)" in brain.knowledge.article("tmux").as_text()


def test_a_question_finds_articles_and_marks_their_gaps(dreamt):
    knowledge = dreamt.knowledge
    assert knowledge.articles_for("How is Atlas going?", dreamt.core.now())[0].title == "Atlas"
    assert knowledge.articles_for("What should I plant in the garden?", dreamt.core.now())[0].title == "Garden"
    batch = dreamt.core.batch("test")
    knowledge.mark_article(batch, "entity:atlas", [number("dry run"), 9999])
    dreamt.core.database.commit(batch.calls)
    assert knowledge.dream().articles == 1
    assert number("dry run") in knowledge.article("Atlas").seq_ids


def test_a_model_writes_within_its_budget_and_bad_citations_go(make_brain, gemini):
    def answer(seen):
        shape, material = seen.schema["properties"], json.loads(seen.prompt)
        if "points" in shape:
            real = material["thoughts"][0]["id"]
            cited = [(f"True (#{real}).", [real]), ("Invented.", [real, 9999]), ("Bare.", []), ("See #9999.", [real])]
            return {"points": [{"text": text, "cites": cites} for text, cites in cited]}
        if "groups" in material:
            return {"names": [{"group": 0, "name": "The day job"}]}
        return None

    gemini.otherwise = answer
    knowledge = live(make_brain({"dream": {"model_requests": 8}}, **gemini.variables)).knowledge
    report = knowledge.dream(preamble="The owner keeps bees.")
    assert report.model_requests == len(gemini.chats) == 8
    assert all(seen.instructions.startswith("The owner keeps bees.") for seen in gemini.chats)
    assert knowledge.areas()[0].name == "The day job"

    articles = [knowledge.article(heading.key) for heading in knowledge.articles()]
    written = [article for article in articles if article.is_by_model]
    assert 0 < len(written) < len(articles)
    assert all([it.text for it in sections(article)["Key points"]] == ["True."] for article in written)
    knowledge.dream(), knowledge.dream()
    assert all(knowledge.article(article.key).is_by_model for article in articles)
    assert knowledge.dream().model_requests == 0


def test_a_model_judges_conflicts(make_brain, gemini):
    brain = make_brain(**gemini.variables)
    old, new = notes(brain, "I commute to the office by tram", "I commute to the office by bicycle")
    gemini.script({"outdated_pairs": [0, 7]})
    brain.knowledge.dream()
    [proposal] = brain.knowledge.proposals()
    assert (proposal.thought.seq_id, proposal.successor.seq_id) == (old, new)


def test_a_dream_goes_on_without_a_failing_model(make_brain, gemini):
    gemini.otherwise = lambda _: SERVER_ERROR
    knowledge = live(make_brain(**gemini.variables)).knowledge
    report = knowledge.dream()
    assert report.model_requests == len(report.caveats) == 1
    assert "prefers calls" in knowledge.article("Dana").as_text()
