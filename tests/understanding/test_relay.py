import json

from benchmarks import relay
from tests.support.readings import act, reading

PERSON = {
    "notebook": {"gate": [1, "Oil the gate"]},
    "scenes": [
        {"say": "gate oiled", "want": {"done": ["gate"]}},
        {"before": ["Wash the car"], "say": "never mind", "want": {"cancel": ["last"]}},
        {"say": "Call the bank", "want": {"save": [{"has": "bank"}]}},
    ],
}


def test_requests_are_listed_step_by_step_and_a_fall_back_is_a_miss(tmp_path):
    scenes, folder, kept = tmp_path / "set" / "one.json", tmp_path / "work", tmp_path / "answers"
    scenes.parent.mkdir()
    scenes.write_text(json.dumps(PERSON))
    folder.mkdir()
    answers = {"0:say:1": act("done", 1), "1:before1:1": act("save"), "2:say:1": act("done", 77)}
    rows = [{"id": f"set/one:{name}", "content": reading(it)} for name, it in answers.items()]
    relay.write_lines(folder / "answers-1.jsonl", rows)

    assert relay.main(folder, scenes, kept=kept)
    requests = (folder / "requests-1.md").read_text()
    assert [line for line in requests.splitlines() if line.startswith("## ")] == ["## request set/one:1:say:1"]
    assert '"in_focus": [2]' in requests
    results = relay.recorded([folder / "results.jsonl"])
    assert (results["set/one:0"]["verdict"], results["set/one:2"]["verdict"]) == ("right", "wrong")
    assert list(relay.recorded([kept / "set-one.jsonl"]).values()) == rows
