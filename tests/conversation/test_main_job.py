from tests.support.main_job import play_main_job


def test_the_main_job_with_no_keys(brain):
    play_main_job(lambda text: brain.say(text).text, brain)
