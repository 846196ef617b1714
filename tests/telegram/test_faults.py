from benchmarks import faults


def test_nothing_is_lost_or_doubled_in_a_short_fault_run():
    result = faults.run(messages=40, bot_kills=2, postgres_kills=1, fault_rate=0.06, hang_seconds=0.3)
    assert result["faults"] and result["delivered_twice"]
    expected = {"lost": 0, "doubled": 0, "out_of_order": 0, "unanswered": 0, "wrongly_confirmed": 0, "set_aside": 1}
    assert {name: result[name] for name in expected} == expected
