from tests.support.main_job import play_main_job


def test_the_main_job_with_no_keys(any_brain):
    play_main_job(lambda text: any_brain.say(text).text, any_brain)
