import pytest

from third_brain.masking import MASK, mask_secrets

BODY = "abcdefghij0123456789" * 2


@pytest.mark.parametrize(
    ("before", "secret", "after"),
    [
        ("my api key is ", BODY, " for the weather"),
        ("The private key is: ", BODY, ""),
        ("密钥", f"sk-{BODY}", "不要丢"),
        ("", f"AGE-SECRET-KEY-1{BODY.upper()}", " opens the backups"),
        ("use ", f"xai-{BODY}", "."),
        ("mail: ", f"SG.{BODY}.{BODY}", ""),
        ("postgres://me:", "top@hunter2", "@example.org/brain"),
    ],
)
def test_the_secret_goes_and_its_sentence_stays(before, secret, after):
    assert mask_secrets(before + secret + after) == before + MASK + after


@pytest.mark.parametrize(
    "text", ["The secret is patience", "The token is worth 20 euros", "Ask why the API key is rate-limited"]
)
def test_talk_of_secrets_is_left_alone(text):
    assert mask_secrets(text) == text
